// The controls, which move all panes through their replays together.

const LONGEST_TICK = 0.5; // in seconds; a hidden tab gets no ticks, and must not jump when it returns
const player = { panes: [], turn: 0, first: 0, last: 0, seconds: 0, playing: false, request: 0 };

// Every control is set here, from the one state.
function showPlayer({ jumped = false } = {}) {
  const { panes, turn, first, last, playing } = player;
  panes.forEach((pane) => pane.show(player, $("#whole").checked, jumped));
  $("#zoom").hidden = !panes.some((pane) => pane.small);
  $("#frame").value = turn;
  $("#turn").textContent = $("#frame").ariaValueText = `Turn ${turn} of ${last}`;
  $("#play").textContent = playing ? "Pause" : turn === last ? "Replay" : "Play";
  // Unlike `disabled`, this lets a button keep the focus.
  $("#back").ariaDisabled = turn === first;
  $("#forward").ariaDisabled = turn === last;
}

function seek(turn) {
  cancelAnimationFrame(player.request);
  const jumped = turn !== player.turn;
  Object.assign(player, { turn: Math.max(player.first, Math.min(turn, player.last)), seconds: 0, playing: false });
  showPlayer({ jumped });
}

function secondsOfTurn() {
  const total = (frames) => frames.reduce((sum, frame) => sum + frame.seconds, 0);
  return Math.max(...player.panes.map((pane) => total(pane.replay.framesFrom(player.turn))));
}

// It goes by the clock, so a high speed skips pictures and keeps its pace.
function tick(before) {
  player.request = requestAnimationFrame(() => {
    const now = performance.now();
    const [turn, frames] = [player.turn, player.panes.map((pane) => pane.replay.framesFrom(player.turn))];
    player.seconds += Math.min((now - before) / 1000, LONGEST_TICK) * $("#speed").value;
    while (player.turn < player.last && player.seconds >= secondsOfTurn()) {
      player.seconds -= secondsOfTurn();
      player.turn += 1;
    }
    if (player.turn === player.last) return seek(player.last);
    if (player.turn !== turn || frames.some((each) => each.length > 1)) showPlayer();
    tick(now);
  });
}

function togglePlaying() {
  if (player.playing || !player.last) return seek(player.turn);
  seek(player.turn === player.last ? 0 : player.turn);
  player.playing = true;
  showPlayer();
  tick(performance.now());
}

async function showPanes(shown) {
  Object.assign(player, { panes: [], first: 0, last: 0 });
  seek(0);
  const panes = shown.map((match) => new Pane(match, shown.length > 1, seek));
  $("#panes").className = shown.length > 1 ? "two" : "";
  $("#panes").replaceChildren(...panes.map((pane) => pane.node));
  $("#controls").hidden = !shown.some((match) => match.replay && match.turns);
  $("#panes").ariaBusy = panes.length > 0;
  await Promise.all(panes.map((pane) => pane.load()));
  if (!panes[0]?.node.isConnected) return; // another match was chosen meanwhile
  $("#panes").ariaBusy = false;
  player.panes = panes.filter((pane) => pane.replay);
  const replays = player.panes.map((pane) => pane.replay);
  player.last = $("#frame").max = Math.max(0, ...replays.map(({ last }) => last));
  player.first = $("#frame").min = Math.min(player.last, ...replays.map(({ first }) => first));
  const key = groupBy(replays.flatMap((replay) => replay.key()), ([meaning]) => meaning);
  $("#key").replaceChildren(...[...key.values()].map(([[meaning, sample]]) => element("span", {}, sample, meaning)));
  seek(0);
  if (!matchMedia("(prefers-reduced-motion)").matches) togglePlaying();
}

// A control that was reached with Tab keeps Space for itself. One that was clicked does not.
let tabbedTo = null;
let tabbing = false;
document.addEventListener("focusin", ({ target }) => { tabbedTo = tabbing ? target : null; });
document.addEventListener("pointerdown", () => { [tabbedTo, tabbing] = [null, false]; });

function playerKey(event) {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  tabbing = key === "Tab";
  if (!player.last || altKey || ctrlKey || metaKey) return;
  const turn = { ArrowLeft: player.turn - 1, ArrowRight: player.turn + 1, Home: 0, End: player.last }[key];
  const isControl = target.matches("button, select, [type=checkbox]");
  if (turn !== undefined) seek(turn);
  else if (key === " " && !(isControl && target === tabbedTo)) togglePlaying();
  else return;
  event.preventDefault();
  // Firefox would still change a menu that has the focus.
  if (isControl && (target !== tabbedTo || target.matches("select"))) $("#match-title").focus();
}

// Two teams should both be in view.
$("#whole").checked = paired;
$("#play").onclick = togglePlaying;
$("#back").onclick = () => seek(player.turn - 1);
$("#forward").onclick = () => seek(player.turn + 1);
$("#frame").onpointerdown = () => seek(player.turn);
$("#frame").oninput = ({ target }) => seek(Number(target.value));
$("#whole").onchange = () => showPlayer();
document.addEventListener("keydown", playerKey);
new ResizeObserver(() => showPlayer()).observe($("#panes"));
