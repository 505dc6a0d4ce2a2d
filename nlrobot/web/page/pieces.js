// The board of chess and checkers. Pick a piece, and then where it goes.

import { tellIfFree } from "./chat.js";
import { $, button, html, refill } from "./dom.js";

const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
// The last mark keeps a phone from drawing the pawn as an emoji.
const FIGURES = { pawn: "♟\ufe0e", knight: "♞", bishop: "♝", rook: "♜", queen: "♛", king: "♚" };
const HOLLOW = { knight: "♘", bishop: "♗", rook: "♖", queen: "♕" };
const PROMOTIONS = ["queen", "rook", "bishop", "knight"];
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const nameOf = (n) => `${"abcdefgh"[(n - 1) % 8]}${8 - Math.floor((n - 1) / 8)}`;

function pieceOn(game, n) {
  const mark = game.board.join("")[n - 1];
  if (mark === ".") return null;
  if (game.name === "chess") return { colour: mark < "a" ? "white" : "black", kind: KINDS[mark.toLowerCase()] };
  return { colour: game.colours[mark === game.you ? 0 : 1], kind: game.kings.includes(n) ? "king" : "man" };
}

// `path` is the squares picked so far, counted from 1 as the game counts them.
export function showPieces(game, path = []) {
  const mover = game.colours[game.turn === "friend" ? 1 : 0];
  const going = game.moves.filter((move) => path.every((n, index) => move[index] === n));
  const say = (squares, more = "") => {
    showPieces(game);
    tellIfFree(squares.map(nameOf).join(" to ") + more);
  };
  const pick = (n) => {
    if (!game.turn || game.turn === "robot") return;
    const further = going.filter((move) => move[path.length] === n);
    const [held, other] = [path[0] && pieceOn(game, path[0]), pieceOn(game, n)];
    const castling = held?.kind === "king" && other?.kind === "rook" && other.colour === mover && going.find(([from, to]) => to - from === 2 * Math.sign(n - from) && Math.abs(n - from) < 5);
    if (castling) return say(castling);
    if (other?.colour === mover && !(path.length && further.length)) return showPieces(game, n === path[0] ? [] : [n]);
    if (!path.length) return;
    if (further.length > 1) return showPieces(game, [...path, n]);
    const promotes = further.length && held.kind === "pawn" && (n <= 8 || n > 56);
    if (!promotes) return say(further[0] ?? [...path, n]); // an illegal move is said too, to get the reason
    refill($("promotions"), PROMOTIONS.map((kind) => button(`${(mover === "white" ? HOLLOW : FIGURES)[kind]} ${kind}`, () => say(further[0], ` and promote to a ${kind}`), { "aria-label": `Promote to a ${kind}` })));
    $("promotions").hidden = false;
    $("prompt").textContent = "What shall your pawn become?";
    $("promotions").firstChild.focus();
    focused = n;
  };
  const order = Array.from({ length: 64 }, (_, index) => (game.seat ? 64 - index : index + 1));
  const wasChoosing = $("promotions").contains(document.activeElement);
  $("promotions").hidden = true;
  $("prompt").textContent = path.length > 1 ? "Keep jumping: which way?" : "";
  const targets = path.length ? going.map((move) => move[path.length]) : [];
  refill($("board"), order.map((n, index) => square(game, n, index, { picked: path.includes(n), target: targets.includes(n) }, pick)));
  if (wasChoosing) $("board").querySelector(`[data-key="${focused}"]`).focus();
  $("board").onpointerdown = ({ target }) => (dragged = Number(target.dataset.key));
  $("board").onpointerup = ({ clientX, clientY }) => {
    const [from, under] = [dragged, document.elementFromPoint(clientX, clientY)];
    dragged = 0;
    const to = under?.matches("#board.chequered button") && Number(under.dataset.key);
    if (!from || !to || to === from || !game.moves.length || pieceOn(game, from)?.colour !== mover) return;
    showPieces(game, [from]);
    $("board").querySelector(`[data-key="${to}"]`).click();
  };
}

let dragged = 0; // the square where a button or a finger went down
let focused = 53; // the square that Tab comes to

function square(game, n, index, { picked, target }, pick) {
  const piece = pieceOn(game, n);
  const isDark = (n + Math.floor((n - 1) / 8)) % 2 === 0;
  const notes = { "last move": game.last.includes(n), "in check": game.check === n, "can move here": target };
  const label = [nameOf(n), piece ? `${piece.colour} ${piece.kind}` : "empty", ...Object.keys(notes).filter((note) => notes[note])];
  const classes = { dark: isDark, moved: notes["last move"], checked: notes["in check"], target, [piece?.colour]: piece };
  const attributes = { class: Object.keys(classes).filter((name) => classes[name]).join(" "), "aria-label": label.join(", "), "data-key": n, tabindex: n === focused ? 0 : -1 };
  if (picked) attributes["aria-pressed"] = true;
  if (index % 8 === 0) attributes["data-rank"] = nameOf(n)[1];
  if (index >= 56) attributes["data-file"] = nameOf(n)[0];
  const figure = game.name === "chess" || piece?.kind === "king" ? FIGURES[piece?.kind] : "";
  const number = game.name === "checkers" && isDark ? { "data-number": 32 - Math.floor((n - 1) / 2) } : {};
  const element = button(html("span", piece ? { "data-figure": figure } : number), () => pick(n), attributes);
  if (piece && number["data-number"]) element.append(html("small", number));
  element.onfocus = () => {
    $("board").querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
    element.tabIndex = 0;
    focused = n;
  };
  element.onkeydown = (event) => {
    const [down, across] = STEPS[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    if ((index % 8) + across in [...Array(8)]) $("board").children[index + 8 * down + across]?.focus();
  };
  return element;
}
