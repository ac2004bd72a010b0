// Unpacks a replay from frames.py, and draws its frames.

const COLOURS = {
  default: "#dbe2e8", grey: "#66727e", red: "#ff6b62", green: "#4fd68a", yellow: "#ffd84d",
  blue: "#3d5be0", magenta: "#f08af0", cyan: "#4fd8ee", orange: "#ffa347",
};
const PIXELS = {
  o: "#fff", x: "#000", r: COLOURS.red, g: COLOURS.green, y: COLOURS.yellow, b: COLOURS.blue,
  t: "#d9b382", p: "#ffb0c8",
};
const SHADES = { "+": "#ffffff66", "-": "#00000066" };
const BACKGROUND = "#0d1117";
// A cell's side in CSS pixels. A map whose cells would be under `legible` scrolls with the player.
const SIDE = { legible: 20, following: 28, largest: 64 };

// `turns[n]` holds the frames that lead to turn n, and last the board as that turn left it.
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { game, fog, teams, frames } = await new Response(stream).json();
  const [turns, rows] = [[], new Set()];
  let last = { grid: [], overview: [] };
  for (const changes of frames) {
    const frame = { ...last, ...changes };
    for (const name of ["grid", "overview"].filter((name) => name in changes)) {
      if (!Array.isArray(changes[name])) frame[name] = Object.assign([...last[name]], changes[name]);
      Object.values(changes[name]).forEach((row) => rows.add(row));
    }
    (turns[frame.turn] ??= []).push(frame);
    last = frame;
  }
  return { turns, fog, teams, tiles: data.tiles[game], codes: new Set([...rows].join("")) };
}

function drawPicture(pen, tile, rows, side) {
  const edge = (n) => Math.round((n * side) / rows.length);
  rows.forEach((row, y) => [...row].forEach((pixel, x) => {
    if (pixel === ".") return;
    for (const colour of [PIXELS[pixel] ?? COLOURS[tile.colour], SHADES[pixel]].filter(Boolean)) {
      pen.fillStyle = colour;
      pen.fillRect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
    }
  }));
}

function drawTile(tile, side) {
  const canvas = element("canvas", { width: side, height: side });
  const pen = canvas.getContext("2d");
  const rows = (tile.pictures ?? "").split(/\s+/).filter(Boolean);
  const size = Math.max(0, ...rows.map((row) => row.length).filter((length) => length <= side));
  pen.fillStyle = COLOURS[tile.colour];
  pen.globalAlpha = tile.solid ? 0.6 : 1; // walls must not outshine what moves
  if (tile.solid) pen.fillRect(0, 0, side, side);
  else if (size) drawPicture(pen, tile, rows.filter((row) => row.length === size), side);
  else {
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", font: `bold ${0.9 * side}px ui-monospace, monospace` });
    pen.fillText(tile.symbol?.trim() || tile.glyph, side / 2, side * 0.54, side);
  }
  return canvas;
}

class Board {
  constructor(canvas, replay) {
    Object.assign(this, { canvas, replay, sprites: new Map() });
  }

  tile(code) {
    return this.replay.tiles[code] ?? { glyph: code, colour: "default" };
  }

  sprite(code, side) {
    const key = `${side}${code}`;
    if (!this.sprites.has(key)) this.sprites.set(key, drawTile(this.tile(code), side));
    return this.sprites.get(key);
  }

  // Gives whether the whole map is too small to read.
  draw({ grid, overview, origin, focus }, whole) {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.round(n * devicePixelRatio));
    Object.assign(canvas, { width, height });
    const [all, [left, top]] = overview.length ? [overview, origin] : [grid, [0, 0]];
    const [across, down] = [all.reduce((most, row) => Math.max(most, row.length), 1), all.length || 1];
    const fitting = Math.min(width / across, height / down, SIDE.largest * devicePixelRatio);
    const small = Boolean(focus) && fitting < SIDE.legible * devicePixelRatio;
    const side = Math.max(1, Math.floor(small && !whole ? SIDE.following * devicePixelRatio : fitting));
    const [x, y] = focus ? [left + focus[0] + 0.5, top + focus[1] + 0.5] : [across / 2, down / 2];
    const start = (room, cells, centre) => Math.round(cells * side <= room
      ? (room - cells * side) / 2
      : Math.min(0, Math.max(room - cells * side, room / 2 - centre * side)));
    const view = { pen: canvas.getContext("2d"), side, x: start(width, across, x), y: start(height, down, y) };
    // Under fog, the whole map lies dimmed behind what the player sees.
    view.pen.globalAlpha = this.replay.fog ? 0.3 : 1;
    this.drawRows(view, overview, 0, 0);
    view.pen.globalAlpha = 1;
    this.drawRows(view, grid, left, top, overview.length ? [across, down] : undefined);
    if (small && whole && !paired) {
      Object.assign(view.pen, { strokeStyle: "#fff", lineWidth: 2 * devicePixelRatio });
      view.pen.arc(view.x + x * side, view.y + y * side, side + 4 * devicePixelRatio, 0, 2 * Math.PI);
      view.pen.stroke();
    }
    return small;
  }

  // With the size of a map that lies behind, the rows cover it where they are seen, and end with it.
  drawRows({ pen, side, x, y }, rows, left, top, behind) {
    pen.fillStyle = this.replay.fog ? "#1b242e" : BACKGROUND;
    rows.forEach((row, line) => {
      const [down, atY] = [top + line, y + (top + line) * side];
      if (atY <= -side || atY >= pen.canvas.height || (behind && (down < 0 || down >= behind[1]))) return;
      [...row].forEach((code, column) => {
        const [across, atX] = [left + column, x + (left + column) * side];
        if (atX <= -side || atX >= pen.canvas.width || this.tile(code).unseen) return;
        if (behind && (across < 0 || across >= behind[0])) return;
        if (behind) pen.fillRect(atX, atY, side, side);
        if (code !== " ") pen.drawImage(this.sprite(code, side), atX, atY);
      });
    });
  }

  // A sample of each kind of tile in the replay, by its meaning.
  key() {
    const used = Object.entries(this.replay.tiles).filter(([code]) => code !== " " && this.replay.codes.has(code));
    return used.flatMap(([, tile]) => {
      if (!tile.unseen) return [[tile.meaning, drawTile(tile, 40)]];
      return this.replay.fog ? [[`dimmed: ${tile.meaning}`, ""]] : [];
    });
  }
}
