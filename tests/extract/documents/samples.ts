import { crc32 } from 'node:zlib';

/** A PDF with a page for each list of lines. A line that starts with "# " is set large, and "[picture]" is one. */
export function pdf(pages: string[][], trailer = ''): Buffer {
  const drawn = (line: string, index: number) => {
    if (line === '[picture]') return 'q 500 0 0 400 50 50 cm /Picture Do Q';
    const text = line.replace(/^# /, '').replace(/[()\\]/g, '\\$&');
    return `BT /Font ${line.startsWith('# ') ? 24 : 11} Tf 72 ${740 - index * 50} Td (${text}) Tj ET`;
  };
  const stream = (content: string, entries = '') =>
    `<<${entries}/Length ${content.length}>>\nstream\n${content}\nendstream`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${5 + 2 * index} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>',
    stream('xxxx', '/Type/XObject/Subtype/Image/Width 2/Height 2/ColorSpace/DeviceGray/BitsPerComponent 8'),
    ...pages.flatMap((lines, index) => {
      const resources = `/Font<</Font 3 0 R>>${lines.includes('[picture]') ? '/XObject<</Picture 4 0 R>>' : ''}`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<<${resources}>>/Contents ${6 + 2 * index} 0 R>>`,
        stream(lines.map(drawn).join('\n')),
      ];
    }),
    `<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>`,
  ];
  let text = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${text.length}\n%%EOF\n`;
  return Buffer.from(text + table + end, 'latin1');
}

export const lockedPdf = pdf([['Secret']], '/Encrypt 7 0 R/ID[<0123456789abcdef><0123456789abcdef>]');

/** Only the signature of a compound file, and the name of the stream that a password puts the document in. */
export const lockedOfficeFile = Buffer.concat([
  Buffer.from('d0cf11e0a1b11ae1', 'hex'),
  Buffer.alloc(504),
  Buffer.from('EncryptedPackage', 'utf16le'),
]);

function zip(files: Record<string, string>): Buffer {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const halves = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  let entries = Buffer.alloc(0);
  let index = Buffer.alloc(0);
  for (const [name, content] of Object.entries(files).map((file) => file.map((text) => Buffer.from(text)))) {
    const facts = [
      halves(20, 0, 0, 0, 33),
      words(crc32(content), content.length, content.length),
      halves(name.length, 0),
    ];
    index = Buffer.concat([
      index,
      words(0x02014b50),
      halves(20),
      ...facts,
      halves(0, 0, 0),
      words(0, entries.length),
      name,
    ]);
    entries = Buffer.concat([entries, words(0x04034b50), ...facts, name, content]);
  }
  const count = Object.keys(files).length;
  return Buffer.concat([
    entries,
    index,
    words(0x06054b50),
    halves(0, 0, count, count),
    words(index.length, entries.length),
    halves(0),
  ]);
}

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** The targets get the ids r0, r1 and so on. */
function relationships(type: string, targets: string[]): string {
  const each = targets.map((target, n) => `<Relationship Id="r${n}" Type="${RELATIONS}/${type}" Target="${target}"/>`);
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** The first of the files is the main part. */
function officeFile(type: string, files: Record<string, string>): Buffer {
  const [main] = Object.keys(files);
  return zip({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Override PartName="/${main}"
      ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/></Types>`,
    '_rels/.rels': relationships('officeDocument', [main]),
    ...files,
  });
}

/** A Word document with a heading and a paragraph, whose text is XML. */
export function docx(heading: string, paragraph: string): Buffer {
  const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
  return officeFile('wordprocessingml.document', {
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>
      <w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>${run(heading)}</w:p><w:p>${run(paragraph)}</w:p></w:body></w:document>`,
  });
}

export function pptx(slides: [title: string, text: string][]): Buffer {
  const names = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATIONS}"`;
  const shape = (role: string, text: string) =>
    `<p:sp><p:nvSpPr><p:nvPr>${role}</p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const paths = slides.map((_, n) => `slides/slide${n}.xml`);
  const ids = slides.map((_, n) => `<p:sldId id="${256 + n}" r:id="r${n}"/>`);
  const files = slides.map(([title, text], n) => [
    `ppt/${paths[n]}`,
    `<p:sld ${names}><p:cSld><p:spTree>${shape('<p:ph type="title"/>', title)}${shape('', text)}</p:spTree></p:cSld></p:sld>`,
  ]);
  return officeFile('presentationml.presentation', {
    'ppt/presentation.xml': `<p:presentation ${names}><p:sldIdLst>${ids.join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relationships('slide', paths),
    ...Object.fromEntries(files),
  });
}

/** A workbook with the rows of each sheet, by the sheet's name. */
export function xlsx(sheets: Record<string, (string | number)[][]>): Buffer {
  const names = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}"`;
  const cell = (value: string | number) =>
    typeof value === 'number' ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const paths = Object.keys(sheets).map((_, n) => `worksheets/sheet${n}.xml`);
  const list = Object.keys(sheets).map((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="r${n}"/>`);
  const files = Object.values(sheets).map((rows, n) => [
    `xl/${paths[n]}`,
    `<worksheet ${names}><sheetData>${rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('')}</sheetData></worksheet>`,
  ]);
  return officeFile('spreadsheetml.sheet', {
    'xl/workbook.xml': `<workbook ${names}><sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships('worksheet', paths),
    ...Object.fromEntries(files),
  });
}
