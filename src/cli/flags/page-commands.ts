import type { Command } from 'commander';
import { collect, examples, once, SET } from './flag-helpers.js';

export const FIELD_HELP = 'a field: name[]= takes every match, and @url is the URL; repeatable';

/** For every command that loads pages. */
export function withPageOptions(command: Command): Command {
  return command
    .option('-H, --header <name: value>', 'send this header to the site; repeatable', collect)
    .option('--headed', "show the browser's window")
    .option('--trace <dir>', 'keep a Playwright trace of each failed page in this folder', once);
}

/** The commands that help to write a spider. */
export function addPageCommands(program: Command, finish: (status: number) => void): void {
  withPageOptions(program.command('fetch'))
    .description('print one rendered page, its fields, or the data requests behind it')
    .argument('<url>', "the page's URL")
    .option('--field <name=query>', `${FIELD_HELP}. Says why one is empty`, collect)
    .option('--items <query>', 'one item for each match; with no --field, the part of the page to print', once)
    .option('--product', "print the page's product: its name, price, availability and more")
    .option('--variants', 'with --product, an item for each size, colour or other variant')
    .option('--no-browser', 'use plain HTTP alone')
    .option('--click <selector>', 'click this element first, if it is shown; repeatable', collect)
    .option('--wait <selector>', 'wait for this element', once)
    .option('--screenshot <file>', 'save a picture of the page as .png or .jpg', once)
    .option('--requests', 'list its requests, and say whether a re-crawl could skip it')
    .option('--markdown', 'print Markdown in place of HTML, or of a PDF or Office document')
    .option('--main-content', 'print Markdown without menus, footers and sidebars')
    .option('--remove <query>', 'leave these elements out of the Markdown; repeatable', collect)
    .option('-o, --output <file>', 'write to this file, not standard output', once)
    .option(SET, "a BrowserClient's option; repeatable", collect)
    .addHelpText(
      'after',
      examples(
        "fetch https://shop.example/kettle --field 'price=.price::text'",
        'fetch https://shop.example/ --wait .price -o page.html',
        'fetch https://shop.example/ --requests',
      ),
    )
    .action(async (url, options) => finish(await (await import('../commands/fetch.js')).fetchPage(url, options)));

  withPageOptions(program.command('learn'))
    .description('find the queries that give example values, and print the crawl that uses them')
    .argument('<url>', "the page's URL")
    .argument('<name=example...>', 'a value that the page shows; name it again for a second record, or name[] for all')
    .option('--json', 'print only the queries, as { items, follow, fields }')
    .option('--no-browser', 'use plain HTTP alone')
    .option('--click <selector>', 'click this element first, if it is shown; repeatable', collect)
    .option('--wait <selector>', 'wait for this element', once)
    .option(SET, "a BrowserClient's option; repeatable", collect)
    .addHelpText('after', examples("learn https://shop.example/ 'name=Blue kettle' 'price=19.99'"))
    .action(async (url, given, options) =>
      finish(await (await import('../commands/learn.js')).learn(url, given, options)),
    );

  withPageOptions(program.command('shell'))
    .description('try queries on a page, in a REPL with response, page and fetch(url)')
    .argument('<url>', "the page's URL")
    .option('--wait <selector>', 'wait for this element', once)
    .option(SET, "a BrowserClient's option; repeatable", collect)
    .addHelpText('after', examples('shell https://shop.example/', 'shell https://shop.example/ --headed'))
    .action(async (url, options) => finish(await (await import('../commands/shell.js')).shell(url, options)));

  program
    .command('new')
    .description('make a project with a spider and its test')
    .argument('<name>', "the project's folder")
    .argument('[url]', 'where the spider starts; by default, on a sample site of its own')
    .addHelpText('after', examples('new shop https://shop.example/', 'new shop'))
    .action(async (name, url) => finish(await (await import('../commands/new.js')).newProject(name, url)));
}
