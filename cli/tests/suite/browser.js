// Lets a test step a game's page through time, and see its canvas as a player does.

/** @type {FrameRequestCallback | undefined} */
let nextFrame;
let now = 0;

const canvas = () => /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/**
 * The colours of the whole canvas, as `0xRGB`.
 * @returns {(x: number, y: number) => number}
 */
function look() {
  const { width, height } = canvas();
  const context = /** @type {CanvasRenderingContext2D} */ (canvas().getContext("2d"));
  const { data } = context.getImageData(0, 0, width, height);
  return (x, y) => {
    const at = 4 * (Math.floor(y) * width + Math.floor(x));
    return ((data[at] >> 4) << 8) | (data[at + 1] & 0xf0) | (data[at + 2] >> 4);
  };
}

/**
 * The middle of each patch of `color`, in reading order, as places in the window.
 * @param {number} color
 */
function patches(color) {
  const STEP = 4;
  const { width, height } = canvas();
  const area = canvas().getBoundingClientRect();
  const colorAt = look();
  /** @type {{ left: number, right: number, top: number, bottom: number }[]} */
  const found = [];
  for (let y = 0; y < height; y += STEP) {
    for (let x = 0; x < width; x += STEP) {
      if (colorAt(x, y) !== color) continue;
      const reach = width / 64;
      const patch = found.find((p) => p.left - reach <= x && x <= p.right + reach && y <= p.bottom + reach);
      if (!patch) found.push({ left: x, right: x, top: y, bottom: y });
      else Object.assign(patch, { left: Math.min(patch.left, x), right: Math.max(patch.right, x), bottom: y });
    }
  }
  const scale = area.width / width / 2;
  return found.map((p) => [area.x + (p.left + p.right) * scale, area.y + (p.top + p.bottom) * scale]);
}

/**
 * The colours around a place in the window, which are the same for two cards of a pair.
 * @param {number} x
 * @param {number} y
 */
function colorsAround(x, y) {
  const area = canvas().getBoundingClientRect();
  const [scale, reach] = [canvas().width / area.width, canvas().width / 24];
  const colorAt = look();
  const colors = new Set();
  for (let down = -reach; down < reach; down++) {
    for (let across = -reach; across < reach; across++) {
      colors.add(colorAt((x - area.x) * scale + across, (y - area.y) * scale + down));
    }
  }
  return [...colors].sort().join();
}

/** @param {number} milliseconds */
function pass(milliseconds) {
  for (const end = now + milliseconds; now < end; ) nextFrame?.((now += 10));
  return canvas().dataset.outcome;
}

/** @type {number[]} */
const pitches = [];
const { setValueAtTime } = AudioParam.prototype;
/** @type {(this: AudioParam, value: number, time: number) => AudioParam} */
AudioParam.prototype.setValueAtTime = function (value, time) {
  pitches.push(value);
  return setValueAtTime.call(this, value, time);
};

/** @param {FrameRequestCallback} callback */
function requestAnimationFrame(callback) {
  nextFrame = callback;
}

Object.assign(window, {
  requestAnimationFrame,
  player: { patches, colorsAround, pass, pitches, isReady: () => nextFrame !== undefined },
});
