// Reads the workbench's page for the tests.

/** @param {string} name @param {string} inside */
const part = (name, inside) => document.querySelector(`[data-part="${name}"] ${inside}`);

/** A display's pixels row by row, each as the initial of its strongest channel, or a dot. @param {string} name */
function picture(name) {
  const canvas = part(name, ".pixels");
  if (!(canvas instanceof HTMLCanvasElement)) return "";
  const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
  return Array.from({ length: data.length / 4 }, (_, index) => {
    const rgb = [...data.slice(4 * index, 4 * index + 3)];
    return Math.max(...rgb) === 0 ? "." : "RGB"[rgb.indexOf(Math.max(...rgb))];
  }).join("");
}

/** @param {string} selector */
const text = (selector) => document.querySelector(selector)?.textContent ?? "";

Object.assign(window, { part, picture, text });
