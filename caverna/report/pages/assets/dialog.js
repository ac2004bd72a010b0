// The dialog shows what the address names: #agent=NAME, #match=ID, or #match=ID&with=ID, and any filters.
// Everything that opens it is an ordinary link, so reloading, Back and copying all work.

const dialog = $("#match");
const NAMES_LISTED = 12;
let route = {};
let routeChanges = 0;

// Each has a menu with its name as id, and a part of the address. A match must pass all of them.
const FILTERS = {
  show: { all: "any ending", name: (match) => match.verdict || match.fault || match.outcome, label: ending },
  against: { all: "any opponent", name: (match) => match.opponent, label: (match) => `against ${match.opponent}` },
  map: { all: "any map", name: (match) => match.map, label: (match) => match.map },
};
const passes = (match, except) => Object.entries(FILTERS)
  .every(([key, { name }]) => key === except || !route[key] || route[key] === name(match));
const filtered = (parts) => address({ ...parts, show: route.show, against: route.against, map: route.map });

function link(node, href) {
  node.ariaDisabled = !href;
  if (href) node.href = href;
  else node.removeAttribute("href");
}

function showStanding(name) {
  const line = tournament?.agents.find((agent) => agent.name === name);
  const listed = (lead, names) => {
    const more = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : "";
    return names.length ? `${lead} ${names.slice(0, NAMES_LISTED).join(", ")}${more}.` : "";
  };
  const behind = tournament?.agents.filter((agent) => agent.aheadOf.includes(name)).map((agent) => agent.name);
  $("#standing").textContent = [
    ...(line ? [`Rank ${line.rank}.`, listed("Clearly ahead of", line.aheadOf), listed("Clearly behind", behind.reverse())] : []),
    matchesOf.has(name) ? "" : "It has not played yet.",
    lacksReplays ? "▸ marks a replay in this file." : "",
  ].join(" ");
}

// An option's count is of the matches that choosing it would list.
function showFilters(own) {
  for (const [key, { all, name, label }] of Object.entries(FILTERS)) {
    const option = (value, text, group) => element("option", { value, selected: value === (route[key] ?? "") },
      `${text} (${group.filter((match) => passes(match, key)).length})`);
    const groups = [...groupBy(own.filter(name), name)];
    $(`#${key}`).replaceChildren(option("", all, own), ...groups.map(([value, group]) => option(value, label(group[0]), group)));
    $(`#${key}`).hidden = !groups.length;
  }
}

// The list is one stop for Tab, and ↑ and ↓ move in it.
function roveList(item) {
  $("#match-list [tabindex='0']")?.setAttribute("tabindex", -1);
  item?.setAttribute("tabindex", 0);
}

function listKey(event) {
  const step = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[event.key];
  if (!step) return;
  event.preventDefault();
  event.target[step]?.focus();
}

// The list is made again only when it changes, so that it keeps its focus and its place.
function showList(agent, current) {
  const [list, own] = [$("#match-list"), matchesOf.get(agent) ?? []];
  if (list.dataset.of !== filtered({ agent })) {
    list.dataset.of = filtered({ agent });
    showFilters(own);
    list.replaceChildren(...own.filter((match) => passes(match)).map((match) => {
      const name = [match.map, match.opponent && `against ${match.opponent}, ${seatOf(match)}`, repeats > 1 && `#${match.repeat + 1}`];
      return element("a", { href: filtered({ match: matchKey(match) }), match, tabIndex: -1 },
        element("span", {}, name.filter(Boolean).join(" ")),
        element("span", { className: "detail faint" }, `${counted(match.turns, "turn")}, score ${match.score}`),
        lacksReplays && match.replay ? "▸" : "", badge(match));
    }));
  }
  for (const item of list.children) item.ariaCurrent = item.match === current ? "true" : null;
  const item = list.querySelector("[aria-current]");
  roveList(item ?? list.firstElementChild);
  item?.scrollIntoView({ block: "nearest" });
  link($("#previous"), item?.previousElementSibling?.hash);
  link($("#next"), item?.nextElementSibling?.hash);
  link($("#all"), filtered({ agent }));
}

// In a tournament of pairs: others in the same seat against the same opponent, and the return match.
function peersOf(match) {
  const comparable = (other) => other.opponent === match.opponent && (other.agent === match.agent) !== (other.seat === match.seat);
  return tournament ? matches.filter((other) => other.map === match.map && other.repeat === match.repeat && comparable(other)) : [];
}

function showPeers(match, beside) {
  const peers = peersOf(match);
  $("#peers").hidden = !peers.length;
  $("#peer").replaceChildren(...peers.map((peer) => element("option", { value: matchKey(peer), selected: peer === beside },
    `${peer.agent}${peer.agent === match.agent ? ", sides swapped" : ""}: ${ending(peer)}`)));
  $("#alone").hidden = !beside;
  $("#beside").hidden = Boolean(beside);
  link($("#alone"), filtered({ match: route.match }));
  linkPeer();
}

function linkPeer() {
  link($("#go"), address({ match: $("#peer").value }));
  link($("#beside"), filtered({ match: route.match, with: $("#peer").value }));
}

function showCommands(match) {
  $("#again").hidden = !tournament;
  if (!tournament) return;
  const names = match.seat ? [match.opponent, match.agent] : [match.agent, match.opponent];
  const entrants = names.filter(Boolean).map((name) => new Map(tournament.entrants).get(name));
  const [run, options] = tournament.run;
  $("#commands").textContent = [
    `caverna replay ${tournament.folder} --match ${match.id}\n${run} ${new Map(tournament.maps).get(match.map)}`,
    `--agent ${entrants.map(({ source }) => source).join(" --opponent ")} ${options}`,
    `--seed ${tournament.seeds[`${match.repeat}/${match.map}`]}`,
  ].join(" ");
  const changes = [...entrants.map(({ change }) => change), new Map(tournament.changedMaps).get(match.map)];
  $("#changes").textContent = changes.filter(Boolean).join(" ");
  $("#changes").hidden = !$("#changes").textContent;
}

function followAddress() {
  routeChanges += 1;
  route = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const [match, beside] = [route.match, route.with].map((key) => key && findMatch(key));
  const agent = match?.agent ?? route.agent;
  const known = matchesOf.has(agent) || tournament?.agents.some(({ name }) => name === agent);
  $("#lost").hidden = known || !(route.match || route.agent);
  $("#lost").textContent = `This page has no ${route.match ? `match “${route.match}”` : `agent “${route.agent}”`}.`;
  $("#lost").scrollIntoView({ block: "nearest" });
  showPanes(match ? [match, beside].filter(Boolean) : []);
  if (!known) return dialog.close();
  const opening = !dialog.open;
  dialog.className = match ? "" : "of-agent";
  $("#match-title").textContent = match ? `${agent}${match.opponent && ` against ${match.opponent}`} on ${match.map}` : agent;
  if (opening) dialog.showModal();
  showStanding(agent);
  showList(agent, match);
  if (match) {
    showPeers(match, beside);
    showCommands(match);
    $("#match-body").scrollTop = 0;
  }
  // Space must reach the player, not the Close button, and the focus must not be left on nothing.
  const focused = document.activeElement;
  if (opening || !dialog.contains(focused) || !focused.offsetParent) $("#match-title").focus();
}

function closeDialog() {
  history.pushState(null, "", location.pathname + location.search);
  followAddress();
}

// The second click of a double-click would land on whatever the first one brought up.
let firstClick = {};
for (const kind of ["mousedown", "click"]) {
  document.addEventListener(kind, (event) => {
    const { detail, target } = event;
    if (kind === "mousedown" && detail === 1) firstClick = { target, routeChanges };
    if (detail < 2 || firstClick.target === target || firstClick.routeChanges === routeChanges) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}

// A selection of text that is dragged out of the dialog also ends in a click on the backdrop.
let pressed;
dialog.onmousedown = ({ target }) => { pressed = target; };
dialog.onmouseup = ({ target }) => { if (target !== pressed) pressed = null; };
dialog.onclick = ({ target }) => { if (target === dialog && pressed === dialog) closeDialog(); };
dialog.oncancel = closeDialog;
$("#close").onclick = closeDialog;
for (const key of Object.keys(FILTERS)) {
  $(`#${key}`).onchange = ({ target }) => { location.hash = address({ ...route, [key]: target.value }); };
}
$("#match-list").onkeydown = listKey;
$("#match-list").addEventListener("focusin", ({ target }) => roveList(target));
$("#peer").onchange = () => {
  linkPeer();
  if (route.with) location.hash = $("#beside").hash;
};
addEventListener("hashchange", followAddress);
followAddress();
