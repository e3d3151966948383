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

/** A Word document with a heading and a paragraph, whose text is XML. */
export function docx(heading: string, paragraph: string): Buffer {
  const base = 'http://schemas.openxmlformats.org';
  const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
  return zip({
    '[Content_Types].xml': `<Types xmlns="${base}/package/2006/content-types"><Override PartName="/word/document.xml"
      ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
    '_rels/.rels': `<Relationships xmlns="${base}/package/2006/relationships"><Relationship Id="r1"
      Type="${base}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    'word/document.xml': `<w:document xmlns:w="${base}/wordprocessingml/2006/main"><w:body>
      <w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>${run(heading)}</w:p><w:p>${run(paragraph)}</w:p></w:body></w:document>`,
  });
}
