// A replay from frames.py: unpacked, and drawn a frame at a time.

// A cell's side in CSS pixels. A map whose cells would be under `least` scrolls with the player.
const FOLLOWING = { least: 20, scrolled: 28 };
const OUT_OF_SIGHT = 0.72; // how much darker the cells are that fog hid from the agent

class Replay {
  // `turns[n]` holds the frames that lead to turn n, and last the board as that turn left it.
  // A long replay lacks the turns before `first`.
  static async unpack(text) {
    const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { game, frames, ...rest } = await new Response(stream).json();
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
    const codes = new Set([...rows].join(""));
    return Object.assign(new Replay(), rest, { turns, codes, first: frames[0].turn, last: last.turn, tiles: data.tiles[game] });
  }

  tile(code = " ") {
    return (this.tiles[code] ??= { glyph: code, colour: "default", pictures: "" });
  }

  // The board at `turn`, and then the next turn's animation. Outside its turns, it rests at an end.
  framesFrom(turn) {
    const resting = this.turns[Math.max(this.first, Math.min(turn, this.last))].at(-1);
    return [resting, ...(this.turns[turn + 1]?.slice(0, -1) ?? [])];
  }

  // Gives whether the whole map is too small to read.
  draw(canvas, { grid, overview, origin, focus }, whole) {
    // Where the scene is a window or hides cells, the whole map lies behind it.
    const [all, [left, top]] = overview.length ? [overview, origin] : [grid, [0, 0]];
    const map = {
      across: all.reduce((most, row) => Math.max(most, row.length), 1),
      down: all.length || 1,
      focus: focus && [left + focus[0], top + focus[1]],
    };
    const following = fitBoard(canvas, { ...map, ...FOLLOWING });
    const view = whole ? fitBoard(canvas, map) : following;
    const seenAt = (x, y) => {
      const code = grid[y - top]?.[x - left];
      return code && !this.tile(code).unseen ? code : undefined;
    };
    drawBoard(view, {
      tiles: Object.values(this.tiles),
      tileAt: (x, y) => this.tile(seenAt(x, y) ?? all[y]?.[x]),
      darkAt: (x, y) => (this.fog && !seenAt(x, y) ? OUT_OF_SIGHT : 0),
    });
    if (following.scrolls && whole && !paired) {
      const pen = Object.assign(canvas.getContext("2d"), { strokeStyle: "#fff", lineWidth: 2 * devicePixelRatio });
      const [x, y] = map.focus.map((cell) => (cell + 0.5) * view.side);
      pen.beginPath();
      pen.arc(view.left + x, view.top + y, view.side + 4 * devicePixelRatio, 0, 2 * Math.PI);
      pen.stroke();
    }
    return following.scrolls;
  }

  // A sample of each kind of tile in the replay, by its meaning.
  key() {
    const used = Object.entries(this.tiles).filter(([code, tile]) => code !== " " && tile.meaning && this.codes.has(code));
    return used.flatMap(([, tile]) => {
      if (!tile.unseen) return [[tile.meaning, sampleOf(tile)]];
      return this.fog ? [[`dimmed: ${tile.meaning}`, ""]] : [];
    });
  }
}
