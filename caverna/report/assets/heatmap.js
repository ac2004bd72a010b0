// The agent-by-map heat map, and the filter that it shares with the standings.

const CELLS_A_PAGE = 20000;
const mapsAPage = Math.max(20, Math.floor(CELLS_A_PAGE / data.agents.length));
const mean = (matches, value) => matches.reduce((sum, match) => sum + value(match), 0) / matches.length;
const meanScore = (matches) => mean(matches, (match) => match.score);
let firstMap = 0;

const cells = matchesOf.map((own) => {
  const row = data.maps.map(() => []);
  for (const match of own) row[match.map].push(match);
  return row;
});

// Scores are shaded within each map, since maps differ in what can be scored.
const scoreRanges = data.maps.map((_, map) => {
  const scores = cells.filter((row) => row[map].length).map((row) => meanScore(row[map]));
  return [Math.min(0, ...scores), Math.max(0, ...scores)];
});

function share(matches) {
  if ($("#measure").value === "wins") return mean(matches, (match) => match.outcome === "won");
  const [low, high] = scoreRanges[matches[0].map];
  return (meanScore(matches) - low) / (high - low || 1);
}

function heatCell(matches) {
  const cell = element("td", { played: matches });
  if (!matches.length) return cell;
  cell.className = "played";
  cell.classList.toggle("forfeited", matches.some((match) => match.fault));
  cell.classList.toggle("filmed", matches.some((match) => match.film));
  cell.style.setProperty("--share", `${Math.round(100 * share(matches))}%`);
  return cell;
}

function drawHeatMap() {
  const onPage = (all) => all.slice(firstMap, firstMap + mapsAPage);
  const label = ({ name }) => element("th", { title: name }, element("div", {}, name));
  const maps = onPage(data.maps);
  const rows = cells.map((row, agent) => {
    const line = element("tr", {}, label(data.agents[agent]), ...onPage(row).map(heatCell));
    line.dataset.agent = agent;
    return line;
  });
  const head = element("thead", {}, element("tr", {}, element("th", {}), ...maps.map(label)));
  const side = Math.floor(($("#heat").clientWidth - 190) / maps.length);
  $("#heat").style.setProperty("--cell", `${Math.max(11, Math.min(side, 44))}px`);
  $("#heat").replaceChildren(element("table", {}, head, element("tbody", {}, ...rows)));
  $("#pages").hidden = data.maps.length <= mapsAPage;
  $("#pages span").textContent = `maps ${firstMap + 1}-${firstMap + maps.length} of ${data.maps.length}`;
  $("#earlier").disabled = firstMap === 0;
  $("#later").disabled = firstMap + mapsAPage >= data.maps.length;
  applyFilter();
}

function applyFilter() {
  const typed = $("#filter").value.toLowerCase();
  for (const row of document.querySelectorAll("tr[data-agent]")) {
    row.hidden = !data.agents[row.dataset.agent].name.toLowerCase().includes(typed);
  }
}

function showTip({ target, clientX, clientY }) {
  const [tip, matches] = [$("#tip"), target.played ?? []];
  tip.hidden = !matches.length;
  if (tip.hidden) return;
  const endings = new Map();
  for (const kind of matches.map(ending)) endings.set(kind, (endings.get(kind) ?? 0) + 1);
  tip.textContent = [
    `${data.agents[matches[0].agent].name} on ${data.maps[matches[0].map].name}`,
    [...endings].map(([kind, count]) => `${count} ${kind}`).join(", "),
    `score ${meanScore(matches).toFixed(1)}`,
  ].join("\n");
  tip.style.left = `${Math.min(clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${clientY - tip.offsetHeight - 10}px`;
}

$("#heat").onmousemove = $("#heat").onmouseleave = showTip;
$("#heat").onclick = ({ target }) => openMatch(target.played ?? []);
$("#measure").onchange = drawHeatMap;
$("#earlier").onclick = () => { firstMap -= mapsAPage; drawHeatMap(); };
$("#later").onclick = () => { firstMap += mapsAPage; drawHeatMap(); };
$("#filter").oninput = applyFilter;
drawHeatMap();
