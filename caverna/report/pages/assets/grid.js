// A table with a row for each agent. Its columns come a page at a time, so it never scrolls inside.

const CELL = { least: 30, most: 52 };
const TOTAL_WIDTH = 76; // with the card's padding
const PRINTED_WIDTH = 660;
const MAX_PRINTED_CELLS = 50000;

// It takes the focus like any other cell, so that the arrow keys can pass through it.
const noMatch = (agent, column) => element("span", { role: "img", tabIndex: -1, ariaLabel: `${agent}, ${column}\nno match` });

// `describe()` gives a noun, the columns, cell(agent, column) and total(agent).
// It may add label(column), totalOf(column) and the least width of a cell.
class Grid {
  constructor(id, describe) {
    Object.assign(this, { node: $(`#${id}`), pages: $(`#${id}-pages`), describe, first: 0 });
    [this.earlier, this.later] = this.pages.querySelectorAll("button");
    this.earlier.onclick = () => this.turnPage(-1);
    this.later.onclick = () => this.turnPage(1);
    this.node.onkeydown = (event) => this.move(event);
    this.node.addEventListener("focusin", ({ target }) => this.rove(target));
    this.node.addEventListener("focusout", () => showTip({}));
    this.node.onmouseover = this.node.onmouseleave = ({ target }) => showTip(target);
  }

  draw({ printing = false } = {}) {
    const about = this.describe();
    const agents = shownAgents();
    const width = printing ? PRINTED_WIDTH : this.node.clientWidth;
    const longest = Math.max(10, ...agents.map((name) => name.length));
    const names = Math.min(7 * longest + 12, 170, 0.28 * width);
    const [room, count] = [width - names - TOTAL_WIDTH, about.columns.length];
    const least = Math.max(CELL.least, about.width ?? 0);
    const each = Math.max(1, Math.floor(room / least));
    this.node.style.setProperty("--names", `${names}px`);
    this.node.style.setProperty("--cell", `${Math.max(least, Math.min(Math.floor(room / Math.min(count, each)), CELL.most))}px`);
    const page = (first) => this.table(about, agents, about.columns.slice(first, first + each));
    if (printing) {
      const pages = Math.ceil(Math.min(count, MAX_PRINTED_CELLS / agents.length) / each);
      const rest = pages * each < count ? `The first ${pages * each} of ${counted(count, about.noun)}.` : "";
      return this.node.replaceChildren(...Array.from({ length: pages }, (_, n) => page(n * each)), rest);
    }
    Object.assign(this, { each, count, first: this.first - (this.first % each) });
    this.node.replaceChildren(agents.length ? page(this.first) : element("p", { className: "nobody" }, nobody()));
    this.node.style.setProperty("--heading", `${this.node.querySelector("thead")?.offsetHeight}px`);
    this.node.querySelector("td a")?.setAttribute("tabindex", 0);
    this.pages.hidden = count <= each || !agents.length;
    this.pages.lastElementChild.textContent = `${this.first + 1}-${Math.min(this.first + each, count)} of ${counted(count, about.noun)}`;
    this.earlier.ariaDisabled = this.first === 0;
    this.later.ariaDisabled = this.first + each >= count;
  }

  table({ cell, total, totalOf, label = String }, agents, columns) {
    const heading = (name) => element("th", { scope: "col", title: name }, element("div", {}, label(name)));
    const head = element("thead", {}, element("tr", {}, element("th", {}), ...[...columns, "total"].map(heading)));
    if (totalOf) {
      const totals = columns.map((column) => element("td", {}, totalOf(column)));
      head.append(element("tr", { className: "totals" }, element("td", {}, "all agents"), ...totals));
    }
    return element("table", {}, head, element("tbody", {}, ...agents.map((agent) => element("tr", {},
      element("th", { scope: "row", title: agent }, element("a", { href: address({ agent }), tabIndex: -1 }, agent)),
      ...columns.map((column) => element("td", {}, cell(agent, column) || noMatch(agent, column))),
      element("td", { className: "total" }, total(agent))))));
  }

  turnPage(by) {
    const first = this.first + by * this.each;
    if (first < 0 || first >= this.count) return false;
    this.first = first;
    this.draw();
    return true;
  }

  // The grid is one stop for Tab, at the cell that last had the focus.
  rove(target) {
    this.node.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    target.tabIndex = 0;
    if (!target.matches(":focus-visible")) return;
    target.scrollIntoView({ block: "nearest" });
    showTip(target);
  }

  // Arrow keys turn the page at its edge.
  move(event) {
    const cell = event.target.closest("td, th");
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    const [x, y] = [cell.cellIndex - 1, cell.parentNode.sectionRowIndex];
    const row = (n) => [...(this.node.querySelector("tbody").rows[n]?.querySelectorAll("td > *") ?? [])];
    const find = {
      ArrowLeft: () => row(y)[x - 1] ?? (this.turnPage(-1) && row(y).at(-1)),
      ArrowRight: () => row(y)[x + 1] ?? (this.turnPage(1) && row(y)[0]),
      ArrowUp: () => row(y - 1)[x],
      ArrowDown: () => row(y + 1)[x],
      Home: () => row(y)[0],
      End: () => row(y).at(-1),
    }[event.key];
    if (!find) return;
    event.preventDefault();
    (find() || event.target).focus();
  }
}

function showTip(target) {
  const tip = $("#tip");
  tip.hidden = !target.ariaLabel;
  if (tip.hidden) return;
  tip.textContent = target.ariaLabel;
  const { left, top } = target.getBoundingClientRect();
  tip.style.left = `${Math.max(4, Math.min(left, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${top - tip.offsetHeight - 6}px`;
}
