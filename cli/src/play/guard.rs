//! Keeps other web sites away from the workbench, which any page in the user's browser could otherwise reach.

use super::http::{Refusal, Request};

const OTHER_HOST: Refusal = Refusal(
    "403 Forbidden",
    "the workbench answers only as 127.0.0.1 or localhost",
);
const OTHER_ORIGIN: Refusal = Refusal("403 Forbidden", "the workbench answers only its own page");
const NOT_JSON: Refusal = Refusal("415 Unsupported Media Type", "send application/json");

pub(super) fn admit(request: &Request, port: u16) -> Result<(), Refusal> {
    // A foreign name that has been pointed at 127.0.0.1 would be its own origin.
    let host = request.header("host")?.unwrap_or_default().to_lowercase();
    let (name, given_port) = host.split_once(':').unwrap_or((&host, "80"));
    if !matches!(name, "127.0.0.1" | "localhost") || given_port != port.to_string() {
        return Err(OTHER_HOST);
    }
    if request
        .header("origin")?
        .is_some_and(|origin| origin.strip_prefix("http://") != Some(&host))
    {
        return Err(OTHER_ORIGIN);
    }
    // Images, scripts and frames are fetched with no Origin. A link to the page may stand anywhere.
    let is_foreign = request
        .header("sec-fetch-site")?
        .is_some_and(|site| !matches!(site, "same-origin" | "none"));
    let follows_a_link =
        request.path == "/" && request.header("sec-fetch-dest")? == Some("document");
    if is_foreign && !follows_a_link {
        return Err(OTHER_ORIGIN);
    }
    // No form can send this type, and another site's script would have to ask first.
    let is_json = request
        .header("content-type")?
        .is_some_and(|kind| kind.starts_with("application/json"));
    if request.method == "POST" && !is_json {
        return Err(NOT_JSON);
    }
    Ok(())
}
