// The connection to the server, and the keys, clicks and touches that go through it.

const RETRY_MILLISECONDS = 1000;
const REPEAT = { after: 350, every: 110 }; // milliseconds, for a finger that stays on a key
const NAMED_KEYS = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", " ": "space", Enter: "enter", Escape: "escape",
  Tab: "tab", Backspace: "backspace", Delete: "delete", Home: "home", End: "end", PageUp: "pageup", PageDown: "pagedown",
};

let socket = null;
const held = new Map(); // each key that is down, by the physical key or the finger that holds it
let drag = null; // while a button is down on a map: its canvas, the button and the last cell

// A message has a `key` or a `pointer`, as messages.py reads them. An empty one says that the player has left.
const send = (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

// Only a tab that can be seen is connected, and with none the game stands still.
function connect() {
  if (socket || document.hidden) return;
  socket = new WebSocket(`ws://${location.host}${location.pathname}`);
  socket.onopen = () => { [tiles, scene, $("#offline").hidden] = [[], null, true]; };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    tiles.push(...message.newTiles);
    scene = message.scene;
    showScene();
  };
  socket.onclose = () => {
    socket = null;
    $("#offline").hidden = false;
    setTimeout(connect, RETRY_MILLISECONDS);
  };
}

function disconnect() {
  leave();
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  socket = null;
}

// Another window will get the releases, so they are sent now.
function leave() {
  [...held.keys()].forEach(release);
  endDrag();
  send({});
}

function press(holder, key, typed) {
  if (held.get(holder) !== key) release(holder); // Shift has changed what it is
  send({ key: { key, typed, kind: held.has(holder) ? "repeat" : "press" } });
  held.set(holder, key);
}

function release(holder) {
  if (held.has(holder)) send({ key: { key: held.get(holder), kind: "release" } });
  held.delete(holder);
}

// Its name, as `caverna.KeyEvent` has it. On a layout such as Russian, a letter is the Latin one in its place.
function nameOf({ key, code, shiftKey }) {
  if (shiftKey && key === "Tab") return undefined; // the way out of the page, for someone with no mouse
  if (key in NAMED_KEYS) return `${shiftKey && key.startsWith("Arrow") ? "shift-" : ""}${NAMED_KEYS[key]}`;
  if (/^(?!\p{Script=Latin})\p{L}$/u.test(key) && code.startsWith("Key")) return code.at(-1).toLowerCase();
  return [...key].length === 1 ? key.toLowerCase() : undefined;
}

// With Ctrl or ⌘. All other such keys stay the browser's, so Ctrl-R reloads.
// Ctrl-Z would suspend the program, so it stands for the key of undo where the screen offers that.
function shortcutFor(key) {
  const offered = [...scene.hints.map(([label]) => label), ...scene.menu.map((item) => item.key)];
  return { s: "ctrl-s", y: "ctrl-y", z: offered.includes("u") && "u" }[key];
}

function keyDown(event) {
  const key = nameOf(event);
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey; // Ctrl with Alt is AltGr, which types
  if (!scene || !key) return;
  if (isShortcut && shortcutFor(key)) send({ key: { key: shortcutFor(key), kind: "tap" } });
  else if (isShortcut || (event.altKey && event.key in NAMED_KEYS)) return;
  else press(event.code, key, event.key in NAMED_KEYS || event.key === key ? "" : event.key);
  event.preventDefault();
}

function holdOnPad(event) {
  const [holder, key] = [event.pointerId, event.target.dataset.hold];
  if (!key) return;
  const repeat = () => {
    press(holder, key);
    timer = setTimeout(repeat, REPEAT.every);
  };
  let timer = setTimeout(repeat, REPEAT.after);
  event.target.setPointerCapture(holder);
  event.target.onlostpointercapture = () => {
    clearTimeout(timer);
    release(holder);
  };
  press(holder, key);
}

// The map cell under the pointer. A drag that leaves the map goes on along its edge.
function cellAt(canvas, { clientX, clientY }) {
  const { left, top, side, across, down, origin } = views.get(canvas);
  const box = canvas.getBoundingClientRect();
  const place = [(clientX - box.left) * devicePixelRatio - left, (clientY - box.top) * devicePixelRatio - top].map((at) => Math.floor(at / side));
  const inside = place.map((at, axis) => Math.max(0, Math.min(at, [across, down][axis] - 1)));
  return drag || `${inside}` === `${place}` ? inside.map((at, axis) => at + origin[axis]) : null;
}

function startDrag(event) {
  const cell = !drag && views.has(event.target) && cellAt(event.target, event);
  if (!cell) return;
  drag = { canvas: event.target, button: event.button === 2 ? "right" : "left", cell };
  event.target.setPointerCapture(event.pointerId);
  send({ pointer: { kind: "press", button: drag.button, cell } });
}

function moveDrag(event) {
  const cell = drag && cellAt(drag.canvas, event);
  if (!cell || `${cell}` === `${drag.cell}`) return;
  drag.cell = cell;
  send({ pointer: { kind: "drag", button: drag.button, cell } });
}

function endDrag() {
  if (drag) send({ pointer: { kind: "release", button: drag.button, cell: drag.cell } });
  drag = null;
}

// Rows, tiles and hints wait for a whole click, so that a finger can scroll past them.
function click(event) {
  const { pointsAt, types } = event.target.closest("button") ?? {};
  const button = event.type === "click" ? "left" : "right";
  if (types && button === "left") send({ key: { key: types, kind: "tap" } });
  if (pointsAt) for (const kind of ["press", "release"]) send({ pointer: { kind, button, row: pointsAt.row }, tile: pointsAt.tile });
  if (event.target.closest("button, canvas")) event.preventDefault();
}

for (const canvas of [$("#board"), $("#side-board")]) {
  Object.assign(canvas, { onpointerdown: startDrag, onpointermove: moveDrag, onlostpointercapture: endDrag });
}
$("#pad").onpointerdown = holdOnPad;
addEventListener("click", click);
addEventListener("contextmenu", click);
addEventListener("keydown", keyDown);
addEventListener("keyup", ({ code }) => release(code));
addEventListener("blur", leave);
addEventListener("touchend", () => document.documentElement.classList.add("touched"));
document.documentElement.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
connect();
