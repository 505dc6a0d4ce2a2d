// Game boards. A click says a move.

import { showFailure, tellIfFree } from "./chat.js";
import { $, button, chooseFile, download, html, refill } from "./dom.js";
import { showPieces } from "./pieces.js";
import { robot, textOf } from "./server.js";
import { openTab } from "./tabs.js";

const SQUARES = ["top left", "top middle", "top right", "middle left", "centre", "middle right", "bottom left", "bottom middle", "bottom right"];
const styles = {}; // of each game's board
const EXPERIMENTS = {
  "Train MENACE": "train menace for 500 games",
  "Play MENACE": "play against menace",
  "Plot its learning": "plot your learning",
  "Is it getting better?": "is menace getting better?",
  "MENACE against random": "run a contest between menace and random",
  Tournament: "run a tic tac toe tournament",
};
let shown = null; // the game that the board was drawn for
let onShow = false;
let lifted = null; // the piece that is about to move

export function offerGames(games) {
  for (const { name, title, about, sign, style } of games) {
    styles[name] = style;
    const label = html("span", {}, html("b", {}, title), html("small", {}, about));
    $("shelf").append(button(label, () => mayStartAnother() && tellIfFree(`play ${title}`), { "data-sign": sign }));
  }
  $("experiments").append(...Object.entries(EXPERIMENTS).map(([label, text]) => button(label, () => tellIfFree(text))));
}

// A long game is not lost by one stray click.
function mayStartAnother() {
  const game = JSON.parse(shown);
  return styles[game?.name] !== "chequered" || game.result || !game.last.length || confirm(`Give up this game of ${game.title}, and start another?`);
}

export function showBoard({ game, playing, contest }) {
  $("contest").hidden = contest === null;
  $("contest").querySelector("progress").value = contest ?? 0;
  $("game").hidden = !game;
  if (playing && !game.result && onShow !== game.name) openTab("games");
  onShow = playing && game.name;
  const isTheSame = shown === JSON.stringify(game);
  shown = JSON.stringify(game);
  if (!game || isTheSame) return;
  const [own, other] = game.colours?.map(capitalised) ?? [game.you, game.you === "X" ? "O" : "X"];
  const friends = game.player === "friend";
  const mover = game.turn === "friend" ? other : own;
  const [you, they] = friends ? [own, other] : ["you", "me"];
  const endings = { you: friends ? `${you} wins!` : "You win!", friend: `${other} wins!`, robot: "I win!", draw: "It's a draw." };
  const style = styles[game.name] ?? "throws";
  const colour = style === "stones" ? ` (${mover === "X" ? "black" : "white"})` : "";
  const last = game.throws?.at(-1);
  const turn = game.throws ? "I have chosen." : game.turn === "robot" ? "I'm thinking…" : `Your move, ${mover}${colour}`;
  const check = game.ending ? `${capitalised(game.ending)}. ` : game.check && !game.result ? "Check! " : "";
  $("game-title").textContent = capitalised(game.title);
  $("score").textContent = `${game.player} · ${you} ${game.score.you}, ${they} ${game.score.other}, drawn ${game.score.draws}`;
  $("best-of").textContent = game.best_of ? bestOf(game) : "";
  $("game").ariaBusy = String(game.turn === "robot");
  $("standing").textContent = (last ? `You: ${last.you}. Me: ${last.robot}. ` : "") + check + (endings[game.result] ?? turn);
  $("board").className = `${game.name} ${style}`;
  $("board").style.setProperty("--columns", game.board[0]?.length ?? 3);
  lifted = null;
  $("promotions").hidden = true;
  $("prompt").textContent = "";
  if (style === "chequered") showPieces(game);
  else refill($("board"), game.throws ? ["rock", "paper", "scissors"].map(saying) : squares(game, style, mover));
  const asks = game.result ? ["play again", "why did you play that?"] : ["hint", "why did you play that?", "take back my move", "I resign"];
  if (style === "chequered") asks.push(game.result ? "take back my move" : "offer a draw");
  refill($("asks"), [...(game.throws ? ["best of five", "why did you throw that?"] : asks).map(saying), ...(game.name === "chess" ? pgnButtons() : [])]);
}

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function pgnButtons() {
  const open = (file) => textOf(file).then((text) => robot("PUT", "game", { text, name: file.name })).catch(showFailure);
  const save = () => robot("GET", "game").then((pgn) => download("game.pgn", pgn)).catch(showFailure);
  return [button("Open PGN", () => chooseFile(".pgn", open), { "data-key": "open" }), button("Download PGN", save, { "data-key": "save" })];
}

function bestOf({ best_of, throws }) {
  const BEATS = { rock: "scissors", paper: "rock", scissors: "paper" };
  const wins = (one, other) => throws.filter((each) => BEATS[each[one]] === each[other]).length;
  return `Best of ${best_of}: you ${wins("you", "robot")}, me ${wins("robot", "you")}`;
}

const saying = (text) => button(text, () => tellIfFree(text), { "data-key": text });

function squares(game, style, mover) {
  const marks = game.board.join("");
  const width = game.board[0].length;
  const small = width === 3 && marks.length === 9;
  const drops = game.move_kind === "drop";
  const hasOrigin = ["slide", "jump", "move"].includes(game.move_kind);
  return [...marks].map((mark, n) => {
    const [row, column] = [Math.floor(n / width), n % width];
    const name = drops ? `column ${column + 1}` : small && !hasOrigin ? SQUARES[n] : `${"abcdefghi"[column]}${row + 1}`;
    const notes = [game.last.includes(n + 1) && "last", game.winning_line.includes(n + 1) && "won"].filter(Boolean);
    const label = [name, drops && `row ${row + 1}`, small && !drops && n + 1, mark === "." ? "empty" : mark, ...notes].filter(Boolean).join(", ");
    const empty = drops ? (row ? "" : column + 1) : small ? n + 1 : name;
    const click = ({ currentTarget }) => {
      if (game.turn === "robot") return;
      $("board").querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
      const from = lifted;
      lifted = hasOrigin && mark === mover ? name : null;
      if (lifted) currentTarget.setAttribute("aria-pressed", true);
      else tellIfFree(from ? `${from} to ${name}` : name);
    };
    const square = button(mark === "." || style === "stones" ? empty : mark, click, {
      class: [mark, ...notes].join(" "), "aria-label": label, "data-key": n, tabindex: n ? -1 : 0,
    });
    square.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
      if (!step) return;
      event.preventDefault();
      $("board").children[n + step]?.focus();
    };
    return square;
  });
}
