import { expect, test } from '@playwright/test';
import { nameOfFile } from '../../src/util/file-name.js';

test('names a file after its type where its URL names a script or has no ending', () => {
  for (const [path, type, name] of [
    ['/get.php?id=3', 'image/png', 'get.png'],
    ['/get.php?id=3', 'application/octet-stream', 'get'],
    ['/get.php.php', 'text/plain', 'get'],
    ['/get.php', 'application/x-httpd-php', 'get'],
    ['/view.html', 'application/pdf', 'view.pdf'],
    ['/page.html', 'text/plain', 'page.html'],
    ['/File.ashx', 'application/pdf; charset=binary', 'File.pdf'],
    ['/pdf/2301.07041', 'application/pdf', '2301.07041.pdf'],
    ['/photo', 'image/jpeg', 'photo.jpg'],
    ['/data.tar.gz', 'application/x-tar', 'data.tar.gz'],
    ['/LICENSE', 'text/plain', 'LICENSE'],
  ])
    expect(nameOfFile(`https://library.example${path}`, undefined, type)).toBe(name);
});

test('reads the name that a server gives, however it is encoded', () => {
  for (const [parameter, name] of [
    ['filename="=?utf-8?B?w5xiZXJzaWNodC5wZGY=?="', 'Übersicht.pdf'],
    ['filename="=?ISO-8859-1?Q?Caf=E9_?= =?utf-8?q?men=C3=BC.pdf?="', 'Café menü.pdf'],
    ["filename=a.pdf; filename*=iso-8859-1'en'%A3%20rates.pdf", '£ rates.pdf'],
    ['filename="the \\"best\\".pdf"', 'the _best_.pdf'],
    ['filename=invoice', 'invoice.pdf'],
    ['filename=example.php', 'example.php'],
    ['filename="=?utf-8?B?Li4vLi4vYS5wZGY=?="', 'a.pdf'],
  ])
    expect(nameOfFile('https://library.example/get', `attachment; ${parameter}`, 'application/pdf')).toBe(name);
});
