import { elementsIn } from '../../dom/search.js';
import { collapseSpace, readableText } from '../../dom/text.js';
import type { TreeNode } from '../../dom/tree.js';

function table(pairs: string): Map<string, string> {
  return new Map(
    pairs
      .trim()
      .split(/\s+/)
      .map((pair) => [pair.charAt(0), `\\${pair.slice(1)}`]),
  );
}

const SYMBOLS = table(`
  αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma
  τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega
  ∑sum ∏prod ∫int ∮oint ∂partial ∇nabla ∞infty ±pm ∓mp ×times ÷div ⋅cdot ·cdot ∘circ ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim
  ∝propto ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧land ∨lor →to ←leftarrow ↦mapsto
  ⇒Rightarrow ⇔Leftrightarrow …ldots ⋯cdots ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖| ∣mid ℓell ℏhbar
  {{ }} %% ## && __ $$ \\backslash`);
const ACCENTS = table(
  '^hat ˆhat \u0302hat ~tilde ˜tilde ¯bar ˉbar ‾overline ―overline →vec \u20d7vec ˙dot ¨ddot ⏞overbrace',
);
const UNDER_ACCENTS = table('_underline ‾underline ―underline ⏟underbrace');
const FONTS: Record<string, string> = { bold: 'mathbf', 'double-struck': 'mathbb', script: 'mathcal' };
const FUNCTION =
  /^(?:(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan)h|cot|sec|csc|log|ln|exp|lim|min|max|sup|inf|det|gcd|arg)$/;
const LARGE_OPERATOR = /^\\(?:sum|prod|o?int|lim|min|max|sup|inf)$/;

/** MathJax's drawings in SVG keep the MathML's structure and characters in attributes. */
function nameOf(node: TreeNode): string {
  return node.attribute('data-mml-node') ?? node.nodeName;
}

function charactersOf(token: TreeNode): string {
  const codes = elementsIn(token).map((glyph) => Number.parseInt(glyph.attribute('data-c') ?? '', 16));
  const drawn = codes.filter((code) => code <= 0x10ffff).map((code) => String.fromCodePoint(code));
  const text = drawn.join('').replace(/[\u{1d400}-\u{1d7ff}ℎ]/gu, (letter) => letter.normalize('NFKC'));
  return (text || readableText(token)).replace(/[\u2061-\u2064]/g, '');
}

/** A command's name must not run into the letter after it. */
function inRow(pieces: readonly string[]): string {
  const written = pieces.filter(Boolean);
  const runsOn = (index: number): boolean => /\\[a-z]+$/i.test(written[index - 1]?.slice(-20) ?? '');
  return written.map((piece, index) => (/^[a-z]/i.test(piece) && runsOn(index) ? ` ${piece}` : piece)).join('');
}

function tokenTex(token: TreeNode): string {
  const characters = charactersOf(token);
  const text = collapseSpace(characters);
  if (FUNCTION.test(text)) return `\\${text}`;
  if (nameOf(token) === 'mtext' && text)
    return `\\text{${characters.replace(/\s+/g, ' ').replace(/[{}%#&_$]/g, '\\$&')}}`;
  const tex = inRow([...text.replaceAll('−', '-')].map((character) => SYMBOLS.get(character) ?? character));
  const variant = token.attribute('mathvariant') ?? '';
  const font = Object.hasOwn(FONTS, variant) ? FONTS[variant] : /^[a-z]{2,}$/i.test(text) && 'mathrm';
  return font ? `\\${font}{${tex}}` : tex;
}

/** TeX for a formula that has none of its own. */
export function texOfMathMl(node: TreeNode): string {
  const name = nameOf(node);
  const children = elementsIn(node).filter((child) => !/^(?:annotation|mphantom|rect|defs|title)/.test(nameOf(child)));
  if (children.length === 0 || /^m(?:[inos]|text)$/.test(name)) return tokenTex(node);
  const parts = children.map(texOfMathMl);
  const [first = '', second = '', third = ''] = parts;
  const isOnePiece =
    children[0]?.nodeName !== 'mrow' || children[0].firstChild === children[0].lastChild || /[)\]|]$/.test(first);
  const base = first && isOnePiece && !/^msu/.test(nameOf(children[0] as TreeNode)) ? first : `{${first}}`;
  const accent = (signs: Map<string, string>): string | undefined =>
    children[1] && signs.get(charactersOf(children[1]).trim());
  switch (name) {
    case 'mfrac':
      return `\\${/^0(?:px|em|pt)?$/.test(node.attribute('linethickness') ?? '') ? 'genfrac{}{}{0pt}{}' : 'frac'}{${first}}{${second}}`;
    case 'msqrt':
      // A drawing has the sign of the root as its last piece.
      return `\\sqrt{${inRow(parts.filter((part) => part !== '√'))}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'mover':
      if (accent(ACCENTS)) return `${accent(ACCENTS)}{${first}}`;
      return LARGE_OPERATOR.test(first) ? `${first}^{${second}}` : `\\overset{${second}}{${first}}`;
    case 'munder':
      if (accent(UNDER_ACCENTS)) return `${accent(UNDER_ACCENTS)}{${first}}`;
      return LARGE_OPERATOR.test(first) ? `${first}_{${second}}` : `\\underset{${second}}{${first}}`;
    case 'msup':
      return second === '′' ? `${base}'` : `${base}^{${second}}`;
    case 'msub':
      return `${base}_{${second}}`;
    case 'msubsup':
      // MathJax draws the upper one first.
      return node.nodeName === 'g' ? `${base}_{${third}}^{${second}}` : `${base}_{${second}}^{${third}}`;
    case 'munderover':
      return `${base}_{${second}}^{${third}}`;
    case 'mfenced': {
      const [open, close] = [node.attribute('open') ?? '(', node.attribute('close') ?? ')'];
      return inRow([SYMBOLS.get(open) ?? open, parts.join(', '), SYMBOLS.get(close) ?? close]);
    }
    case 'mtr':
    case 'mlabeledtr':
      return parts.join(' & ');
    case 'mtable':
      return `\\begin{matrix} ${parts.join(' \\\\ ')} \\end{matrix}`;
    default:
      return inRow(parts);
  }
}
