// Plays the frames that are listed in the page. It steps no cells.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const frames = [...document.querySelectorAll("li")].map((item) => item.dataset);
const picture = /** @type {HTMLImageElement} */ (find("img"));
const slider = /** @type {HTMLInputElement} */ (find("input"));
const playButton = find("[name=play]");
let timer = 0;

/** @param {number} index */
function show(index) {
  slider.valueAsNumber = (index + frames.length) % frames.length;
  const { generation = "", population = "", png = "" } = frames[slider.valueAsNumber];
  picture.src = `data:image/png;base64,${png}`;
  find("[name=generation]").textContent = generation;
  find("[name=population]").textContent = population;
}

/** @param {boolean} plays */
function setPlaying(plays) {
  clearInterval(timer);
  const interval = 1000 / Number(find("ol").dataset.rate);
  timer = plays ? setInterval(() => show(slider.valueAsNumber + 1), interval) : 0;
  playButton.textContent = plays ? "Pause" : "Play";
}

/** @param {number} change */
function step(change) {
  setPlaying(false);
  show(slider.valueAsNumber + change);
}

slider.max = String(frames.length - 1);
slider.addEventListener("input", () => step(0));
find("[name=back]").addEventListener("click", () => step(-1));
find("[name=step]").addEventListener("click", () => step(1));
playButton.addEventListener("click", () => setPlaying(timer === 0));
show(0);
setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);

export {};
