// vivace.js. It defines <vivace-life>, and fills the window if its tag has the attribute `data-page`.
import viewerStyle from "../page/viewer.css";
import elementStyle from "./element.css";
import { lifeElement } from "./element.js";
import { showPage } from "./standalone.js";

const styles = [viewerStyle, elementStyle].map((text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
});

if (!customElements.get("vivace-life")) {
  customElements.define("vivace-life", lifeElement(styles));
}

const held = document.currentScript && document.currentScript.getAttribute("data-page");
if (held !== null) {
  Object.assign(document, { adoptedStyleSheets: styles });
  showPage(held);
}
