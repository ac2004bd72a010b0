// The heat map, who beat whom, and the search that they share with the standings.

const mean = (some, value) => some.reduce((sum, match) => sum + value(match), 0) / some.length;
const meanScore = (some) => mean(some, (match) => match.score);
// As in the standings: halves round to even, and only all and none read as all and none.
const PERCENT = new Intl.NumberFormat("en", { style: "percent", roundingMode: "halfEven" });
const percent = (rate) => PERCENT.format(rate > 0 && rate < 1 ? Math.min(Math.max(rate, 0.01), 0.99) : rate);
const winRate = (some) => mean(some, (match) => match.outcome === "won");
const byAgentAnd = (key) => new Map([...matchesOf].map(([agent, own]) => [agent, groupBy(own, key)]));
const onMap = groupBy(matches, (match) => match.map);
const cells = byAgentAnd((match) => match.map);
const duels = byAgentAnd((match) => match.opponent);

// The search ignores case and accents. The collator also knows letters such as Ł, which has no separate accent.
const LETTERS = new Intl.Collator("en", { sensitivity: "base" });
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase().trim().replace(/\s+/g, " ");

function isWanted(name) {
  const [text, wanted] = [name, $("#filter").value].map(folded);
  return text.split("").some((_, at) => LETTERS.compare(text.slice(at, at + wanted.length), wanted) === 0);
}

const shownAgents = () => tournament.agents.map(({ name }) => name).filter(isWanted);
const nobody = () => `No agent matches “${$("#filter").value.trim()}”.`;

// Scores are shaded within each map, since maps differ in what can be scored.
const scoreRanges = new Map([...onMap].map(([map, some]) => {
  const scores = [...groupBy(some, (match) => match.agent).values()].map(meanScore);
  return [map, [Math.min(0, ...scores), Math.max(0, ...scores)]];
}));

const MEASURES = {
  wins: { value: winRate, share: winRate, text: percent },
  score: {
    value: meanScore,
    share(some) {
      const [low, high] = scoreRanges.get(some[0].map);
      return (meanScore(some) - low) / (high - low || 1);
    },
    text: new Intl.NumberFormat("en", { notation: "compact" }).format,
  },
};

function gridLink(some, { href, title, share, classes, text = "" }) {
  const endings = [...groupBy(some, ending)].map(([kind, group]) => `${group.length} ${kind}`);
  const ariaLabel = `${title}\n${endings.join(", ")}\nscore ${meanScore(some).toFixed(1)}`;
  const className = classes.filter(Boolean).join(" ");
  const made = element("a", { href, ariaLabel, className, tabIndex: -1 }, text);
  made.style.setProperty("--share", `${Math.round(100 * share)}%`);
  return made;
}

function heatCell(agent, map) {
  const some = cells.get(agent)?.get(map);
  if (!some) return "";
  return gridLink(some, {
    href: address(some.length > 1 ? { agent, map } : { match: matchKey(some[0]) }),
    title: `${agent} on ${map}`,
    share: MEASURES[$("#measure").value].share(some),
    classes: [some.some((match) => match.fault) && "forfeited", lacksReplays && some.some((match) => match.replay) && "replayed"],
  });
}

function describeHeatMap() {
  const { value, text } = MEASURES[$("#measure").value];
  const total = (some) => (some ? text(value(some)) : "");
  const figure = {
    lowest: value,
    highest: (some) => -value(some),
    forfeits: (some) => -mean(some, (match) => Boolean(match.fault)),
  }[$("#order").value];
  const columns = tournament.maps.map(([name]) => name);
  if ($("#order").value === "name") columns.sort(new Intl.Collator("en", { numeric: true }).compare);
  if (figure) {
    const figures = new Map(columns.map((map) => [map, onMap.has(map) ? figure(onMap.get(map)) : Number.MAX_VALUE]));
    columns.sort((a, b) => figures.get(a) - figures.get(b));
  }
  const totalOf = tournament.agents.length > 1 && ((map) => total(onMap.get(map)));
  // A folder that all maps share would crowd out their names.
  const folder = columns[0].slice(0, columns[0].lastIndexOf("/") + 1);
  const label = columns.every((map) => map.startsWith(folder)) ? (map) => map.replace(folder, "") : String;
  return { noun: "map", columns, label, cell: heatCell, total: (agent) => total(matchesOf.get(agent)), totalOf };
}

function record(some) {
  const decided = some.filter(({ id }) => id in tournament.winners);
  const won = decided.filter(({ outcome }) => outcome === "won").length;
  const lost = decided.length - won;
  return { lead: (won - lost) / some.length, text: `${won}–${some.length - decided.length}–${lost}` };
}

function duelCell(agent, against) {
  const some = duels.get(agent)?.get(against);
  if (!some) return "";
  const { lead, text } = record(some);
  const [href, title] = [address({ agent, against }), `${agent} against ${against}`];
  return gridLink(some, { href, title, text, share: 0.55 * Math.abs(lead), classes: [lead < 0 && "behind"] });
}

function describeDuels() {
  const columns = [...new Set([...tournament.agents.map(({ name }) => name), ...matches.map((match) => match.opponent)])];
  const total = (agent) => (matchesOf.has(agent) ? record(matchesOf.get(agent)).text : "");
  const digits = String(2 * repeats * tournament.maps.length).length;
  return { noun: "opponent", columns, cell: duelCell, total, width: 20 * digits + 22 };
}

const heatMap = new Grid("heat", describeHeatMap);
const grids = $("#duels") ? [new Grid("duels", describeDuels), heatMap] : [heatMap];
const drawGrids = (options) => grids.forEach((grid) => grid.draw(options));

function applyFilter() {
  for (const row of document.querySelectorAll("#standings tbody tr")) row.hidden = !isWanted(row.dataset.agent);
  $("#standings .nobody").textContent = shownAgents().length ? "" : nobody();
  drawGrids();
}

let drawnWidth = innerWidth;
let printing = false;
function setPrinting(on) {
  printing = on;
  drawGrids({ printing });
}
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) drawGrids({ printing });
  drawnWidth = innerWidth;
});
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").onchange = (event) => setPrinting(event.matches);
addEventListener("scroll", () => showTip(document.querySelector(".grid :focus-visible") ?? {}));
$(".swatch.replayed").parentNode.hidden = !lacksReplays;
$("#measure").onchange = () => heatMap.draw();
$("#order").onchange = () => Object.assign(heatMap, { first: 0 }).draw();
$("#filter").oninput = applyFilter;
applyFilter();
