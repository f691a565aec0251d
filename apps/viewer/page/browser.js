// The viewer as a page of its own, over HTTP. The page's URL holds the secret token, so every
// relative URL holds it too.
import { mount } from "./mount.js";

/** @type {import("./protocol.js").Transport} */
async function post(request) {
  const response = await fetch("call", { method: "POST", body: new Blob([request]) });
  return new Uint8Array(await response.arrayBuffer());
}

mount(document.body, post, { isLight: matchMedia("(prefers-color-scheme: light)").matches }).then((app) => {
  if (app) {
    app.part("board").focus();
    // Another tab may have changed the pattern.
    addEventListener("focus", () => app.send({ do: "poll" }));
  }
});
