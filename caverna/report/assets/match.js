// The dialog that lists one agent's matches and shows one of them.

const matchesOf = data.agents.map(() => []);
for (const [id, agent, map, seed, outcome, fault, turns, score, slowest, reason, log] of data.matches) {
  const film = data.films[id];
  matchesOf[agent].push({ id, agent, map, seed, outcome, fault, turns, score, slowest, reason, log, film });
}

const ending = ({ fault, outcome }) => (fault ? `${outcome}: ${fault}` : outcome);

function badge(match) {
  return element("span", { className: `badge ${match.outcome}` }, ending(match));
}

function showMatch(match, button) {
  const [agent, map] = [data.agents[match.agent], data.maps[match.map]];
  const where = `${data.folder} --match ${match.id}`;
  const [run, options] = data.run;
  $("#match-list [aria-current]")?.removeAttribute("aria-current");
  button.setAttribute("aria-current", "true");
  $("#match-title").textContent = `${agent.name} on ${map.name}`;
  $("#outcome").replaceChildren(badge(match));
  $("#facts").textContent =
    `${match.turns} turn${match.turns === 1 ? "" : "s"}  ·  score ${match.score}  ·  slowest turn ${match.slowest} ms  ·  seed ${match.seed}`;
  $("#reason").textContent = data.reasons[match.reason];
  $("#log").classList.toggle("faint", !match.log);
  $("#log").textContent = match.log === null
    ? `This log is not in the file. To read it: caverna report ${where}`
    : data.logs[match.log] || "It printed nothing.";
  $("#commands").textContent =
    `caverna replay ${where}\n${run} ${map.source} --agent ${agent.source} ${options} --seed ${match.seed}`;
  showFilm(match.film, match.turns);
}

// Of several matches, the one with most to show: a forfeit, and one with a replay.
function openMatch(candidates) {
  if (!candidates.length) return;
  const forfeits = candidates.filter((match) => match.fault);
  const among = forfeits.length ? forfeits : candidates;
  const chosen = among.find((match) => match.film) ?? among[0];
  const own = matchesOf[chosen.agent];
  const buttons = own.map((match) => {
    const name = data.maps[match.map].name;
    const button = element("button", { title: name }, element("span", {}, name), match.film ? "▸" : "", badge(match));
    button.onclick = () => showMatch(match, button);
    return button;
  });
  $("#match-list").replaceChildren(...buttons);
  $("#match").showModal();
  const button = buttons[own.indexOf(chosen)];
  showMatch(chosen, button);
  button.focus();
}

$("#match").onclose = () => showFilm(null);
$("#match").onclick = (event) => event.target === $("#match") && $("#match").close();
$("#standings tbody").onclick = ({ target }) => {
  if (!target.matches("button")) return;
  const own = matchesOf[target.closest("tr").dataset.agent];
  const { fault } = target.dataset;
  openMatch(fault ? own.filter((match) => match.fault === fault) : own);
};
