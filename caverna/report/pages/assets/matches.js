// The page's matches, and their addresses. All scripts are joined into one module, this one first.

const $ = (selector) => document.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const tournament = data.tournament; // absent from the page of one agent

// Names and logs come from agents, so all text goes in as text nodes, never as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(key(item))) groups.set(key(item), []);
    groups.get(key(item)).push(item);
  }
  return groups;
}

// Each is one agent's side of a match, so a match of a pair is here twice, with one id.
const matches = data.matches.map(([id, seat, repeat, turns, score, slowest, ...texts]) => {
  const [agent, opponent, map, outcome, fault, reason, note, verdict] = texts.map((n) => data.texts[n]);
  const [log, replay] = [data.logs[data.logOf[`${id}/${seat}`]], data.replays[data.replayOf[id]]];
  return { id, seat, repeat, turns, score, slowest, agent, opponent, map, outcome, fault, reason, note, verdict, log, replay };
});
const sidesOf = groupBy(matches, (match) => match.id);
const matchesOf = groupBy(matches, (match) => match.agent);
const paired = matches.some((match) => match.opponent);
const lacksReplays = matches.some((match) => !match.replay);
const repeats = matches.reduce((most, match) => Math.max(most, match.repeat + 1), 1);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const ending = ({ verdict, fault, outcome }) => verdict || (fault ? `${outcome}: ${fault}` : outcome);
const badge = (match) => element("span", { className: `badge ${match.verdict || match.outcome}` }, ending(match));
const seatOf = (match) => (match.seat ? "second seat" : "first seat");
const otherSide = (match) => sidesOf.get(match.id).find((side) => side !== match);

// An address names a match by its id, and the second side of a pair's match by ".2" after that.
const matchKey = (match) => (match.seat ? `${match.id}.2` : match.id);

function findMatch(key) {
  const [id, seat] = key.split(".");
  const sides = sidesOf.get(id) ?? [];
  return sides.find((side) => side.seat === (seat ? 1 : 0)) ?? sides[0];
}

function address(parts) {
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
}
