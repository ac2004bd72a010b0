// Shows the scenes that the server sends. It follows board.js, and input.js follows it.

const $ = (selector) => document.querySelector(selector);
const BOARD = { least: 14, scrolled: 28, most: 96 }; // a cell's side, as `fitBoard` takes it
const SMALL_BOARD = { least: 3, most: 48 };
const TINTS = { marks: "#82ffd255", faults: "#ff2020aa" };
const ARROWS = { up: "▲", down: "▼", left: "◀", right: "▶" };
const BACKDROP = { solid: true, texture: "rock", colour: "grey" };
const KEY_OF_HINT = { esc: "escape", del: "delete" };
const SINGLE_KEY = /^(.|ctrl-.|esc|enter|space|tab|del(ete)?|backspace|up|down|left|right|home|end|page(up|down))$/;

let tiles = []; // by their numbers
let scene = null;
const views = new Map(); // for each canvas, where its map lies on it, and the map's origin

// Maps and agents choose some of the text, so all of it goes in as text nodes, never as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Makes a part again only when what it shows has changed. That is quick, and a click on it is not lost.
function update(selector, values, make = () => [values]) {
  const [node, shown] = [$(selector), JSON.stringify(values)];
  if (node.shown === shown) return false;
  node.shown = shown;
  node.replaceChildren(...make());
  return true;
}

// Under a cursor the map stays still until the cursor nears an edge, or it would slide under the mouse.
function centreFor(canvas, { focus, cursor }) {
  const last = views.get(canvas);
  if (!cursor || !last?.cursor || !focus) return focus;
  const reach = [canvas.width, canvas.height].map((room) => Math.max(0, room / last.side / 2 - 1.5));
  return focus.map((at, axis) => Math.min(Math.max(last.centre[axis], at - reach[axis]), at + reach[axis]));
}

function showBoard(canvas, shown, sizes) {
  const { grid, origin, focus, light, cursor } = shown;
  const centre = centreFor(canvas, shown);
  const view = fitBoard(canvas, { across: grid[0]?.length || 1, down: grid.length, focus: centre, ...sizes });
  views.set(canvas, { ...view, origin, cursor, centre: centre ?? [0, 0] });
  const tints = new Map(Object.entries(TINTS).flatMap(([kind, tint]) => shown[kind].map(([x, y]) => [y * view.across + x, tint])));
  drawBoard(view, {
    origin,
    tiles: [...shown.tiles, ...shown.legend].map((number) => tiles[number]),
    tileAt: (x, y) => tiles[grid[y][x]],
    tintAt: (x, y) => tints.get(y * view.across + x),
    darkAt: (x, y) => (light && focus ? 0.6 * Math.min(1, Math.hypot(x - focus[0], y - focus[1]) / light) ** 2 : 0),
  });
  drawOverCells(view, shown);
}

function drawOverCells({ canvas, side, left, top }, { captions, directions, cursor }) {
  const pen = Object.assign(canvas.getContext("2d"), {
    font: `bold ${Math.max(12, side / 2)}px ui-monospace, monospace`, textAlign: "center", textBaseline: "middle",
    fillStyle: "#fff", strokeStyle: "#000", lineWidth: 4, lineJoin: "round",
  });
  for (const [[x, y], text] of [...directions.map(([cell, way]) => [cell, ARROWS[way]]), ...captions]) {
    const middle = [left + (x + 0.5) * side, top + (y + 0.5) * side];
    pen.strokeText(text, ...middle);
    pen.fillText(text, ...middle);
  }
  if (!cursor) return;
  Object.assign(pen, { strokeStyle: COLOURS.yellow, lineWidth: Math.max(2, side / 14) });
  pen.strokeRect(left + cursor[0] * side, top + cursor[1] * side, side, side);
}

function showBackdrop() {
  const [across, down] = [innerWidth, innerHeight].map((room) => Math.ceil(room / 96) + 1);
  const view = fitBoard($("#backdrop"), { across, down, focus: [0, 0], least: 96, most: 96 });
  drawBoard(view, { tiles: [BACKDROP], tileAt: () => BACKDROP });
}

// input.js sends a button's `pointsAt` or `types` when it is clicked.
const button = (properties, ...children) => element("button", { tabIndex: -1, ...properties }, ...children);

function menuRow({ key, label, detail, selected, ticked }, row) {
  return button({ role: "menuitem", ariaCurrent: selected, pointsAt: { row } },
    element("kbd", {}, key), element("span", { className: "label" }, label),
    element("span", { className: "detail" }, detail), ticked ? element("span", { className: "ticked" }, "✓") : "");
}

function legendEntry(number) {
  const parts = [sampleOf(tiles[number]), tiles[number].meaning];
  if (scene.brush === null) return element("span", {}, ...parts);
  return button({ ariaCurrent: number === scene.brush, pointsAt: { tile: number } }, ...parts);
}

const marksEntry = () => element("span", {}, element("i", { className: "sample", style: `height: 32px; background: ${TINTS.marks}` }), "route");

// A hint names one key or several, as in "+ -". The words after the last one belong to its button.
function hint([label, meaning]) {
  return element("span", {}, ...label.split(" ").map((word, n, words) => {
    const parts = [element("kbd", {}, word), n === words.length - 1 ? ` ${meaning}` : "\u00a0"];
    return SINGLE_KEY.test(word) ? button({ types: KEY_OF_HINT[word] ?? word }, ...parts) : element("span", {}, ...parts);
  }));
}

function showWords() {
  const { title, banner, message, status, gauges, text, menu, legend, brush, marks, hints, side } = scene;
  const pair = (label, value) => [element("dt", {}, label), element("dd", {}, value)];
  if (update("#title", title)) document.title = title || "Caverna";
  $("#title").className = title.length <= 12 ? "short" : "";
  $("#message").ariaBusy = scene.animating; // a screen reader waits for the turn's end
  update("#banner", scene.grid.length ? banner : "");
  update("#message", scene.grid.length ? message : `${banner} ${message}`.trim());
  update("#text", text.join("\n"));
  update("#status", [status, gauges], () => [
    ...status.flatMap(([label, value]) => pair(label, value)),
    ...gauges.flatMap(([label, value]) => pair(label, element("progress", { value }))),
  ]);
  update("#legend", [legend.map((number) => tiles[number]), legend, brush, !marks.length],
    () => [...legend.map(legendEntry), ...(marks.length ? [marksEntry()] : [])]);
  update("#hints", hints, () => hints.map(hint));
  $("#side").hidden = !side;
  update("#side-title", side?.title ?? "");
  update("#side-text", side ? [...side.text, ...side.status.map((each) => each.join(" "))].join("\n") : "");
  if (update("#menu", menu, () => menu.map(menuRow))) $("#menu [aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

let drawing = 0;

// At most once for each frame of the screen, however fast the scenes come.
function showScene() {
  drawing ||= requestAnimationFrame(() => {
    drawing = 0;
    if (!scene) return;
    document.body.className = `${scene.kind}${scene.grid.length ? " board" : ""}`;
    showWords();
    if (scene.grid.length) showBoard($("#board"), scene, BOARD);
    if (scene.side) showBoard($("#side-board"), scene.side, SMALL_BOARD);
  });
}

new ResizeObserver(showScene).observe($("main"));
new ResizeObserver(showBackdrop).observe($("#backdrop"));
