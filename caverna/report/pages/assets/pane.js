// One match in the dialog: how it ended, its board, and its logs, which follow the turn.

const TURN_MARK = /^\[turn (\d+)\]/;

class Log {
  constructor(match, onTurn) {
    this.node = element("pre", { className: "log", tabIndex: 0, ariaLabel: `The log of ${match.agent}` });
    this.entries = [];
    this.placed = 0; // where `follow` last scrolled it to
    this.node.onwheel = () => { this.placed = NaN; };
    if (!match.log) {
      const command = tournament ? ` To read it: caverna report ${tournament.folder} --match ${match.id}` : "";
      this.node.append(match.log === "" ? "It printed nothing." : `This log is not in the file.${command}`);
      this.node.classList.add("faint");
      return;
    }
    for (const line of match.log.split(/(?<=\n)/)) {
      const [mark, turn] = line.match(TURN_MARK) ?? [""];
      if (mark && Number(turn) !== this.entries.at(-1)?.turn) {
        this.entries.push({ turn: Number(turn), node: this.node.appendChild(element("div", {})) });
      }
      // The slider reaches every turn by keyboard, so these stay out of the tab order.
      const link = mark && element("button", { tabIndex: -1, onclick: () => onTurn(Number(turn)) }, mark);
      (this.entries.at(-1)?.node ?? this.node).append(link, line.slice(mark.length));
    }
  }

  // Marks the last entry up to this turn, and scrolls to it unless the reader has scrolled elsewhere.
  follow(turn, jumped) {
    const node = this.entries.findLast((entry) => entry.turn <= turn)?.node;
    if (node === this.now && !jumped) return;
    this.now?.classList.remove("now");
    node?.classList.add("now");
    this.now = node;
    if (!jumped && this.node.scrollTop !== this.placed) return;
    this.node.scrollTop = node ? node.offsetTop - this.node.clientHeight / 3 : 0;
    this.placed = this.node.scrollTop;
  }
}

function aboutSide(side, named) {
  const who = side.opponent ? `${side.agent} (${seatOf(side)})` : side.agent;
  const facts = `score ${side.score}  ·  slowest turn ${side.slowest} ms`;
  return element("p", { className: `seat-${side.seat}` }, named ? element("strong", {}, `${who} `) : "", badge(side), ` ${facts}`);
}

class Pane {
  constructor(match, named, onTurn) {
    const sides = [match, otherSide(match)].filter(Boolean).sort((a, b) => a.seat - b.seat);
    const seed = tournament?.seeds[`${match.repeat}/${match.map}`];
    const facts = [
      counted(match.turns, "turn"),
      repeats > 1 && `repeat ${match.repeat + 1}${tournament ? ` of ${repeats}` : ""}`,
      seed && `seed ${seed}`,
    ];
    const reasons = sides.map((side) => side.reason).filter((reason) => !match.note.includes(reason));
    const remarks = new Set([match.note, ...reasons].filter(Boolean));
    Object.assign(this, {
      match,
      agents: match.seat ? [match.opponent, match.agent] : [match.agent, match.opponent],
      canvas: element("canvas", { role: "img", ariaLabel: "The board" }),
      status: element("p", { className: "status" }),
      message: element("p", { className: "message" }),
      notice: element("p", { className: "notice faint" }),
      logs: sides.map((side) => new Log(side, onTurn)),
    });
    const heading = (side) => element("h3", {}, side.opponent ? `Log of ${side.agent}` : "Log");
    this.node = element("div", { className: `pane${match.replay ? "" : " bare"}` },
      element("div", { className: "about" },
        ...sides.map((side) => aboutSide(side, named || side.opponent)),
        element("p", { className: "facts faint" }, facts.filter(Boolean).join("  ·  ")),
        ...[...remarks].map((remark) => element("p", { className: "reason" }, remark)),
        this.notice),
      element("div", { className: "stage", hidden: !match.replay },
        element("p", { className: "whose", hidden: !named }, match.agent), this.canvas, this.status, this.message),
      element("div", { className: "logs" }, ...sides.flatMap((side, n) => [heading(side), this.logs[n].node])));
  }

  async load() {
    const { id, replay, turns } = this.match;
    const advice = tournament ? " The first command below shows all of it." : "";
    if (!replay) {
      const cause = data.failed[id];
      this.notice.append(cause ? `There is no replay: ${cause}` : `This replay is not in the file.${advice}`);
      return;
    }
    this.replay = await Replay.unpack(replay);
    this.replay.teams.forEach((code, seat) => {
      if (!code) return;
      const tile = this.replay.tile(code);
      this.node.querySelector(`.seat-${seat}`)?.prepend(Object.assign(sampleOf(tile), { role: "img", title: tile.meaning ?? "" }));
    });
    if (!turns) this.notice.append("No turn was played.");
    if (this.replay.first) this.notice.append(`The file holds the last ${counted(turns - this.replay.first, "turn")}.${advice}`);
  }

  // The game knows a seat as "Blue", say, and the reader as an agent.
  labelled(label) {
    const agent = this.agents[this.replay.seatNames.indexOf(label)];
    return agent ? `${agent} (${label})` : label;
  }

  show({ turn, seconds }, whole, jumped) {
    const frames = this.replay.framesFrom(turn);
    const frame = frames.find((each) => (seconds -= each.seconds) < 0) ?? frames.at(-1);
    this.logs.forEach((log) => log.follow(turn, jumped));
    const wanted = [frame, whole, this.canvas.clientWidth, this.canvas.clientHeight];
    if (wanted.every((part, n) => part === this.drawn?.[n])) return;
    this.drawn = wanted;
    this.status.textContent = frame.status
      .map(([label, value]) => `${this.labelled(label)} ${value}`.replaceAll(" ", "\u00a0")).join("  ·  ");
    this.message.textContent = frame.message;
    this.small = this.replay.draw(this.canvas, frame, whole);
  }
}
