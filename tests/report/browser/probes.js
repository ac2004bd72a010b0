// What the tests ask of a page. visitor.py puts this before each script that it runs.

const one = (selector) => document.querySelector(selector);
const shown = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());

function collectErrors() {
  window.errors = [];
  window.onerror = window.onunhandledrejection = (error) => window.errors.push(`${error.reason ?? error}`);
}

function settle(done) {
  const check = () => (one("[aria-busy=true]") ? setTimeout(check, 10) : done());
  requestAnimationFrame(() => setTimeout(check));
}

// An estimate, since a browser may stop at more, such as a box that scrolls.
function tabsTo(wanted) {
  const scope = one("dialog[open]") ?? document;
  const stops = shown("a[href], button, input, select, pre[tabindex], :focus")
    .filter((node) => scope.contains(node) && (node.tabIndex >= 0 || node === document.activeElement));
  // With the focus on nothing, Tab goes on from where it last was. Too many would leave the page.
  if (scope !== document && !stops.includes(document.activeElement)) return 1;
  return stops.indexOf(one(wanted)) - stops.indexOf(document.activeElement);
}

function focusIsInSight() {
  const box = document.activeElement.getClientRects()[0];
  const inSight = (y) => document.activeElement.contains(document.elementFromPoint(box.x + box.width / 2, y));
  return inSight(box.top + 3) && inSight(box.bottom - 3);
}

function fits(node) {
  const box = node.getBoundingClientRect();
  return box.left >= 0 && box.right <= innerWidth && node.scrollWidth <= box.width + 1;
}

function isWhollyInSight(node) {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  const corners = [[left + 1, top + 1], [right - 1, bottom - 1]];
  return corners.every(([x, y]) => document.elementFromPoint(x, y) === node);
}

function controls() {
  const { value, max } = one("#frame");
  return [one("#turn").textContent, value, max, one("#back").ariaDisabled, one("#forward").ariaDisabled];
}

function yellowPixels() {
  const canvas = one(".stage canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, n) => n % 4 === 0 && red > 240 && data[n + 1] > 200 && data[n + 2] < 120).length;
}
