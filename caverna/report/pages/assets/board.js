// Draws tiles on a canvas, for the report's pages and for renderers in a browser.
// A tile is an object with the fields of `caverna.Tile`.

const COLOURS = {
  default: "#ece8de", grey: "#92949e", red: "#f6423c", green: "#46d66e", yellow: "#ffd628",
  blue: "#4e68ff", magenta: "#f680e2", cyan: "#3ad0e8", orange: "#ff982c",
};
const PIXELS = {
  o: COLOURS.default, x: "#0a0b10", r: COLOURS.red, g: COLOURS.green, y: COLOURS.yellow, b: COLOURS.blue,
  t: "#b27a42", p: "#ffc6a4",
};
const GROUND = ["#54462f", "#4d402c"]; // a cave's floor, as a faint chessboard
const WALL_PIXELS = 16; // along the side of a wall's picture
const ROCK_PERIOD = 4; // the stones repeat after this many cells
const SMALLEST_PICTURE = 6; // in pixels; a smaller cell is a plain square

// A square canvas. `pixel(x, y)` gives a colour and a shade, from -1 for black to 1 for white.
function pixelArt(size, pixel) {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const image = new ImageData(size, size);
  for (let n = 0; n < size * size; n++) {
    const [colour, shade = 0] = pixel(n % size, Math.floor(n / size)) ?? [];
    if (!colour) continue;
    const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    image.data.set([...channels.map((value) => value + shade * (shade < 0 ? value : 255 - value)), 255], 4 * n);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

// The finest of the tile's drawings, or else its symbol.
function drawFigure({ pictures, colour, glyph, symbol = "" }) {
  const all = pictures.split(/\s+/);
  const size = Math.max(...all.map((row) => row.length));
  const rows = all.filter((row) => row.length === size);
  const canvas = Object.assign(document.createElement("canvas"), { width: 96, height: 96 });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingEnabled: false, textAlign: "center", textBaseline: "middle" });
  const write = (text, fillStyle, height, ...place) => {
    Object.assign(pen, { fillStyle, strokeStyle: PIXELS.x, lineWidth: 12, lineJoin: "round", font: `bold ${height}px ui-monospace, monospace` });
    pen.strokeText(text, ...place, 96);
    pen.fillText(text, ...place, 96);
  };
  if (!size) {
    write((symbol || glyph).trim(), COLOURS[colour], 80, 48, 52);
    return canvas;
  }
  const pixel = (mark = ".") => (mark === "." ? null : [PIXELS[mark] ?? COLOURS[colour], { "+": 0.4, "-": -0.4 }[mark]]);
  pen.drawImage(pixelArt(size, (x, y) => pixel(rows[y]?.[x])), 0, 0, 96, 96);
  // Messages name such a figure by its letter or digit, as in "ghost 1".
  if (/[a-z\d]/i.test(glyph) && symbol.includes(glyph)) write(glyph, "#fff", 46, 48, 72);
  return canvas;
}

// A fixed number from 0 to 1 for each list of whole numbers.
const noise = (...numbers) => Math.abs(Math.sin(numbers.reduce((sum, n) => sum * 37.1 + n + 1, 0)) * 9973) % 1;

// The brightness of rock, from 0 to 1. A pixel belongs to the nearest stone, with cracks between two.
function stoneAt(x, y) {
  const step = WALL_PIXELS / 2;
  const near = NEIGHBOURS.map(([dx, dy]) => {
    const place = [Math.floor(x / step) + dx, Math.floor(y / step) + dy];
    const stone = place.map((n) => (n + 2 * ROCK_PERIOD) % (2 * ROCK_PERIOD));
    const [left, top] = place.map((n, axis) => (n + 0.15 + 0.7 * noise(axis, ...stone)) * step);
    return { distance: Math.hypot(x - left, y - top), tone: 0.5 + 0.35 * noise(2, ...stone) + 0.15 * (y < top - 1) };
  }).sort((a, b) => a.distance - b.distance);
  return near[1].distance - near[0].distance < 1 ? 0.1 : near[0].tone;
}

const NEIGHBOURS = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));
const stones = [];

// How many pixels lie between a wall's pixel and open ground. `open` lists the neighbours that are no wall.
function depthAt(x, y, open) {
  const gap = (at, towards) => (towards < 0 ? at + 0.5 : towards > 0 ? WALL_PIXELS - at - 0.5 : 0);
  const radius = WALL_PIXELS / 2;
  const [across, down] = [x, y].map((at) => (at < radius ? -1 : 1));
  const isOpen = (...side) => open.some(([dx, dy]) => dx === side[0] && dy === side[1]);
  if (isOpen(across, 0) && isOpen(0, down)) return radius - Math.hypot(radius - gap(x, across), radius - gap(y, down));
  return Math.min(WALL_PIXELS, ...open.map(([dx, dy]) => Math.hypot(gap(x, dx), gap(y, dy))));
}

// For each `texture`, a pixel's shade, or null where the ground shows.
const TEXTURES = {
  block: (x, y) => (Math.max(x, y) >= WALL_PIXELS - 2 ? -0.6 : Math.min(x, y) < 2 ? 0 : -0.3),
  maze(x, y, open) {
    const depth = depthAt(x, y, open);
    return depth < 3 ? null : depth < 5 ? -0.25 : -0.8;
  },
  rock(x, y, open, [left, top]) {
    const [atX, atY] = [left * WALL_PIXELS + x, top * WALL_PIXELS + y];
    const stone = ((stones[atY] ??= [])[atX] ??= stoneAt(atX, atY));
    const depth = depthAt(x, y, open);
    return depth < 3 * (1.05 - stone) ? null : (0.42 + 0.58 * stone) * (1.2 - (0.6 * depth) / WALL_PIXELS) - 1;
  },
};

const isWall = (tile) => tile.solid && (tile.texture !== "block" || !tile.pictures);
const sprites = new WeakMap();

// A tile's picture, made once. That of a wall depends on its neighbours and its place in the rock.
function spriteOf(tile, open = NEIGHBOURS.filter(([dx, dy]) => dx || dy), place = [0, 0]) {
  if (!sprites.has(tile)) sprites.set(tile, {});
  const key = isWall(tile) ? `${open} ${tile.texture === "rock" && place}` : "";
  return (sprites.get(tile)[key] ??= !key ? drawFigure(tile) : pixelArt(WALL_PIXELS, (x, y) => {
    const shade = TEXTURES[tile.texture](x, y, open, place);
    return shade === null ? null : [COLOURS[tile.colour], shade];
  }));
}

// A new canvas that shows one tile, for a legend.
function sampleOf(tile) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 48, height: 48, className: "sample" });
  Object.assign(canvas.getContext("2d"), { imageSmoothingEnabled: false }).drawImage(spriteOf(tile), 0, 0, 48, 48);
  return canvas;
}

// Fits a map of `across` by `down` cells on a canvas. Sizes are those of a cell, in CSS pixels.
// Where cells would be smaller than `least`, they are `scrolled` large, and the view follows `focus`.
// Gives the side of a cell and the map's top left, in the canvas's own pixels.
function fitBoard(canvas, { across, down, focus, least = 0, scrolled = least, most = 64 }) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.round(n * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const fitting = Math.min(width / across, height / down, most * devicePixelRatio);
  const scrolls = Boolean(focus) && fitting < least * devicePixelRatio;
  const side = Math.max(1, Math.floor(scrolls ? scrolled * devicePixelRatio : fitting));
  const start = (room, cells, centre = cells / 2) => Math.round(cells * side <= room
    ? (room - cells * side) / 2
    : Math.min(0, Math.max(room - cells * side, room / 2 - (centre + 0.5) * side)));
  return { canvas, across, down, side, scrolls, left: start(width, across, focus?.[0]), top: start(height, down, focus?.[1]) };
}

// Draws the cells that a view from `fitBoard` shows. `tiles` are the kinds that the map may hold.
// `darkAt` gives how much of a cell's light is lost, from 0 to 1, and `tintAt` a colour for its ground.
// `origin` keeps the stones in place when the map is a window that moves.
function drawBoard(view, { tiles, tileAt, darkAt = () => 0, tintAt = () => "", origin = [0, 0] }) {
  const { canvas, across, down, side, left, top } = view;
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingEnabled: false });
  const hasWalls = (texture) => tiles.some((tile) => tile.solid && tile.texture === texture);
  const [inCave, inMaze] = [hasWalls("rock"), hasWalls("maze")];
  const fill = (x, y, fillStyle) => Object.assign(pen, { fillStyle }).fillRect(left + x * side, top + y * side, side, side);
  const stamp = (x, y, sprite, beyond = 0) =>
    pen.drawImage(sprite, left + x * side - beyond, top + y * side - beyond, side + 2 * beyond, side + 2 * beyond);
  const wallAt = (x, y, tile) => {
    const joins = (other) => other.solid && other.texture === tile.texture;
    const isOpen = (x, y) => (x < 0 || y < 0 || x >= across || y >= down ? inMaze : !joins(tileAt(x, y)));
    const place = [x + origin[0], y + origin[1]].map((n) => n & (ROCK_PERIOD - 1));
    return spriteOf(tile, NEIGHBOURS.filter(([dx, dy]) => isOpen(x + dx, y + dy)), place);
  };
  const figures = [];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (let y = Math.max(0, Math.floor(-top / side)); y < down && top + y * side < canvas.height; y++) {
    for (let x = Math.max(0, Math.floor(-left / side)); x < across && left + x * side < canvas.width; x++) {
      const [tile, dark, tint] = [tileAt(x, y), darkAt(x, y), tintAt(x, y)];
      const isBlank = !(tile.pictures || tile.solid || (tile.symbol || tile.glyph).trim());
      if (tile.unseen) fill(x, y, "#15161d");
      else if (inCave) fill(x, y, isWall(tile) ? "#1d1913" : GROUND[(x + y + origin[0] + origin[1]) & 1]);
      if (side < SMALLEST_PICTURE) fill(x, y, isBlank || tile.unseen ? "transparent" : COLOURS[tile.colour]);
      else if (isWall(tile)) stamp(x, y, wallAt(x, y, tile));
      else if (!isBlank) figures.push([x, y, tile, dark]);
      if (dark && !tile.unseen) fill(x, y, `rgb(8 10 24 / ${dark})`);
      if (tint) fill(x, y, tint);
    }
  }
  // A maze's walls are set back, so figures may be a little larger than their cells. They come last, to lie on top.
  for (const [x, y, tile, dark] of figures) {
    pen.globalAlpha = 1 - dark ** 2;
    stamp(x, y, spriteOf(tile), inMaze && tile.pictures && !tile.solid ? Math.round(side / 16) : 0);
  }
  pen.globalAlpha = 1;
}
