// Python in colour. The text only ever goes in as text.

import { html } from "./dom.js";

const KEYWORDS = "and|as|break|class|def|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|True|False|None";
const TOKENS = new RegExp(String.raw`(#.*)|("""[^]*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\b(${KEYWORDS})\b|\b(\d[\d.]*)\b`);
const KINDS = [null, "comment", "string", "keyword", "number"];

export const highlighted = (code) =>
  code.split(TOKENS).flatMap((text, n) => {
    const kind = KINDS[n % KINDS.length];
    return text ? [kind ? html("span", { class: kind }, text) : text] : [];
  });
