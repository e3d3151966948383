import { Command, InvalidArgumentError } from 'commander';
import { usageError } from '../core/errors.js';
import { printable } from '../core/wording.js';
import { OWN_MANIFEST, projectsOwnCommand, readManifest } from './installations.js';

/** Takes the command's arguments and then its flags. It gives the exit status, or nothing for success. */
type CommandCode = (...given: never[]) => Promise<unknown>;

const SET = '-s, --set <setting=value>';
const CLIENT_OPTION = "a BrowserClient's option; repeatable";
const SUBJECT = "a spider's file, name or state folder, or the start URLs of a crawl";
const RUN_SETTING = 'the name, stateDir or redisUrl that the run was given; repeatable';

/** The commands and their help. Each command's code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command('reprise')
    .description('Crawl JavaScript-heavy sites, and re-crawl them without a browser.')
    .version(readManifest(OWN_MANIFEST).version)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(`reprise: ${printable(text.replace(/^error: /, '').trim())}\n`),
    })
    .addHelpText(
      'after',
      examples('crawl https://docs.example/ -o docs.jsonl', 'run shop.ts -o products.csv', 'crawl --help'),
    );
  addCrawlCommands(program);
  addPageCommands(program);
  addStateCommands(program);
  addServerCommands(program);

  program
    .command('doctor')
    .description('say which browser will be used, or how to get one')
    .addHelpText('after', examples('doctor'))
    .action(runs(async () => (await import('./commands/doctor.js')).doctor));
  return program;
}

function addCrawlCommands(program: Command): void {
  withOutputOptions(program.command('run'))
    .description('run the default export of a .ts or .js file')
    .argument('<file>', "the spider's file")
    .option(SET, "override a spider's setting or an option of its default client; repeatable", collect)
    .addHelpText(
      'after',
      examples(
        'run shop.ts -o products.csv',
        'run shop.ts -s conditionalRequests=true -s concurrency=4',
        'run shop.ts -s resume=true -o products.jsonl --failures failed.csv',
      ),
    )
    .action(runsInProject(async () => (await import('./commands/run.js')).run));

  withActionOptions(withItemOptions(withOutputOptions(program.command('crawl'))))
    .description("crawl with no code, staying on each start URL's site")
    .argument('[url...]', 'where to start. With nothing else, every link is followed and each page gives Markdown')
    .option('--scroll', 'scroll every page until nothing more loads')
    .option('--paginate <selector>', 'click this "next" or "load more" button until it is gone', once)
    .option('--urls <file>', 'start from the URLs in a text or CSV file; - is standard input', once)
    .option('--column <name>', 'the column of --urls that holds them, by heading or number', once)
    .option('--keep <column>', 'copy this column of --urls into each item; repeatable', collect)
    .option('--follow <query>', 'the links to follow; repeatable', collect)
    .option('--documents', 'follow links to PDF and Office documents too, and give their Markdown')
    .option('--chunks', "an item for each section of a page's main content, with an id that lasts")
    .option('--no-main-content', 'keep the whole page, even with -o DIR/')
    .option(SET, "a spider's setting or a BrowserClient's option; repeatable", collect)
    .addHelpText(
      'after',
      examples(
        'crawl https://docs.example/ -s conditionalRequests=true -o docs.jsonl',
        "crawl https://docs.example/ --include '/guide/*' -o docs/",
        "crawl https://shop.example/ --follow a.next --items .product --field 'name=h2::text'",
        "crawl --urls products.csv --field url=@url --field 'price=.price::text' -o prices.csv",
      ),
    )
    .action(runs(async () => (await import('./commands/crawl.js')).crawl));
}

/** The commands that help to write a spider. */
function addPageCommands(program: Command): void {
  withActionOptions(withItemOptions(withPageOptions(program.command('fetch'))))
    .description('print one rendered page, its fields and why one is empty, or the data requests behind it')
    .argument('<url>', "the page's URL")
    .option('--screenshot <file>', 'save a picture of the page as .png or .jpg', once)
    .option('--requests', 'list its requests, and say whether a re-crawl could skip it')
    .option('--markdown', 'print Markdown in place of HTML, or of a PDF or Office document')
    .option('-o, --output <file>', 'write to this file, not standard output', once)
    .option(SET, CLIENT_OPTION, collect)
    .addHelpText(
      'after',
      examples(
        "fetch https://shop.example/kettle --field 'price=.price::text'",
        'fetch https://shop.example/ --wait .price -o page.html',
        'fetch https://shop.example/ --requests',
      ),
    )
    .action(runs(async () => (await import('./commands/fetch.js')).fetchPage));

  withActionOptions(withPageOptions(program.command('learn')))
    .description('find the queries that give example values, and print the crawl that uses them')
    .argument('<url>', "the page's URL")
    .argument('<name=example...>', 'a value that the page shows; name it again for a second record, or name[] for all')
    .option('--json', 'print only the queries, as { items, follow, fields }')
    .option(SET, CLIENT_OPTION, collect)
    .addHelpText('after', examples("learn https://shop.example/ 'name=Blue kettle' 'price=19.99'"))
    .action(runs(async () => (await import('./commands/learn.js')).learn));

  withPageOptions(program.command('shell'))
    .description('try queries on a page, in a REPL with response, page and fetch(url)')
    .argument('<url>', "the page's URL")
    .option('--wait <selector>', 'wait for this element', once)
    .option(SET, CLIENT_OPTION, collect)
    .addHelpText('after', examples('shell https://shop.example/', 'shell https://shop.example/ --headed'))
    .action(runs(async () => (await import('./commands/shell.js')).shell));

  program
    .command('new')
    .description('make a project with a spider and its test')
    .argument('<name>', "the project's folder")
    .argument('[url]', 'where the spider starts; by default, on a sample site of its own')
    .addHelpText('after', examples('new shop https://shop.example/', 'new shop'))
    .action(runs(async () => (await import('./commands/new.js')).newProject));
}

/** The commands that read what runs have stored. */
function addStateCommands(program: Command): void {
  program
    .command('changes')
    .description('list the pages that the last run found new, changed and gone, or its changed items')
    .argument('<file-or-name...>', SUBJECT)
    .option('--items', 'list the items that changed, with old and new values')
    .option('--since <date>', 'with --items: those of every run since a date, or a time ago such as 7d', once)
    .option('--json', 'print a line of JSON for each change, or each page, skipped ones included')
    .option(SET, RUN_SETTING, collect)
    .addHelpText(
      'after',
      examples('changes shop.ts', 'changes shop --items --since 7d', 'changes https://docs.example/ --json'),
    )
    .action(runsInProject(async () => (await import('./commands/changes.js')).changes));

  program
    .command('history')
    .description("list the finished runs, or one item's versions")
    .argument('<file-or-name>', "a spider's file, name or state folder, or the start URL of a crawl")
    .argument('[key]', "the item's key")
    .option('--json', 'print a line of JSON for each run or version')
    .option(SET, RUN_SETTING, collect)
    .addHelpText('after', examples('history shop', 'history shop https://shop.example/p/7 --json'))
    .action(runsInProject(async () => (await import('./commands/history.js')).history));

  withActionOptions(withPageOptions(program.command('mend')))
    .description("after a redesign, propose queries that find the last accepted values on today's pages")
    .argument('<file-or-name...>', `${SUBJECT}, or its export. Give --click and --wait as the crawl had them`)
    .option('--json', 'print a line of JSON for each proposal')
    .option(SET, 'a setting or a client option that the run was given; repeatable', collect)
    .addHelpText(
      'after',
      examples('mend shop.ts', 'mend shop.ts items.csv', 'mend https://shop.example/ --json', 'mend products.csv'),
    )
    .action(runsInProject(async () => (await import('./commands/mend.js')).mendQueries));

  program
    .command('report')
    .description('write the runs and their changes as one web page')
    .argument('<file-or-name...>', SUBJECT)
    .option('-o, --output <file>', 'write it to an .html file, not standard output', once)
    .option(SET, RUN_SETTING, collect)
    .addHelpText('after', examples('report shop -o report.html'))
    .action(runsInProject(async () => (await import('./commands/report.js')).report));
}

/** The commands that src/server/ carries out. */
function addServerCommands(program: Command): void {
  withPageOptions(program.command('map'))
    .description("print a site's URLs, from its sitemaps and links")
    .argument('<url>', 'where to start')
    .option('--search <text>', 'only pages with these words in their URL or title', once)
    .option('--max-pages <count>', 'load and print at most this many pages', once)
    .option('--no-browser', 'use plain HTTP alone')
    .option(SET, "a spider's setting or a client's option; repeatable", collect)
    .addHelpText(
      'after',
      examples('map https://docs.example/ --search install', 'map https://shop.example/ --no-browser'),
    )
    .action(runs(async () => (await import('./commands/map.js')).map));

  withServiceOptions(program.command('serve'))
    .description("serve Firecrawl's API: scrape, map, crawl and batch")
    .option('--port <port>', '3002 by default; 0 takes a free one', once)
    .option('--host <address>', '127.0.0.1 by default; any but loopback needs a token', once)
    .option('--token <token>', 'what callers must send as a Bearer token; or set REPRISE_TOKEN')
    .option('--concurrency <count>', 'scrapes at once, 32 by default; four times as many may wait', once)
    .addHelpText('after', examples('serve --state .reprise/server', 'serve --host 0.0.0.0 --token "$TOKEN"'))
    .action(runs(async () => (await import('./commands/serve.js')).serve));

  withServiceOptions(program.command('mcp'))
    .description(
      'give an AI agent scrape, map, crawl and find_selectors, as an MCP server on standard input and output',
    )
    .addHelpText('after', examples('mcp --state ~/.reprise/mcp'))
    .action(runs(async () => (await import('./commands/serve.js')).mcp));
}

/** For every command that loads pages. */
function withPageOptions(command: Command): Command {
  return command
    .option('-H, --header <name: value>', 'send this header to the site; repeatable', collect)
    .option('--headed', "show the browser's window")
    .option('--trace <dir>', 'keep a Playwright trace of each failed page in this folder', once);
}

function withActionOptions(command: Command): Command {
  return command
    .option('--no-browser', 'use plain HTTP alone')
    .option('--click <selector>', 'click this element first, on a page that shows it; repeatable', collect)
    .option('--wait <selector>', 'wait for this element before a page is read', once);
}

function withItemOptions(command: Command): Command {
  return command
    .option('--items <query>', 'one item for each match; with no --field, the part of the page to give', once)
    .option('--field <name=query>', 'a field: name[]= takes every match, and @url is the URL; repeatable', collect)
    .option('--product', "give a product page's name, price, availability and more, with no query")
    .option('--variants', 'with --product, an item for each size, colour or other variant')
    .option('--main-content', 'give Markdown without menus, footers and sidebars')
    .option('--remove <query>', 'leave these elements out of the Markdown; repeatable', collect);
}

function withOutputOptions(command: Command): Command {
  return withPageOptions(command)
    .option(
      '-o, --output <file>',
      'write items to a .jsonl, .json, .csv or .sqlite file, or as Markdown to DIR/; may be repeated, and hold {date}',
      collect,
    )
    .option('--include <glob>', 'follow only links that match, such as "/docs/*"; repeatable', collect)
    .option('--exclude <glob>', 'follow no link that matches; repeatable', collect)
    .option(
      '--key <field>',
      'the field that identifies an item, for its history or its .sqlite row; repeatable',
      collect,
    )
    .option('--changes <file>', "append each run's item changes to a .jsonl, .json, .csv or .sqlite file", once)
    .option('--webhook <url>', 'post item changes and failed runs to this URL', secretOnce)
    .option('--when <jmespath>', "post only the changes for which this holds: 'after.price < before.price'", once)
    .option('--every <time>', 'run again and again, such as every 30m, 6h or 1d', once)
    .option('--cron <expression>', 'run at these local times, such as "30 6 * * *"', once)
    .option('--max-pages <count>', 'stop after this many pages', once)
    .option('--max-pages-per-site <count>', "read no more than this many pages of each start URL's site", once)
    .option('--depth <count>', 'follow links this far from the start URLs', once)
    .option('--force', 'accept the run even if it fails a check, such as a great drop in items')
    .option('--strict', 'exit with 3 when some pages failed or a limit held the run back')
    .option('--failures <file>', 'list each request that failed or was refused, with the reason', once);
}

function withServiceOptions(command: Command): Command {
  return command
    .option('--state <dir>', 'keep jobs, re-crawls and tracked pages here; without it they end with the process', once)
    .option('--allow-private', 'let callers reach loopback and private addresses');
}

function runs(load: () => Promise<CommandCode>): (...given: unknown[]) => Promise<void> {
  return async (...given) => {
    const status = await (await load())(...(given as never[]));
    if (typeof status === 'number') process.exitCode = status;
  };
}

/** For a command whose first argument may be a spider's file, whose project may have a `reprise` of its own. */
function runsInProject(load: () => Promise<CommandCode>): (subjects: string | string[]) => Promise<void> {
  return async (subjects, ...rest: unknown[]) => {
    const own = projectsOwnCommand([subjects].flat()[0] as string);
    await (own ? import(own) : runs(load)(subjects, ...rest));
  };
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Commander would keep the last value and silently forget the others. */
function once(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError(`Give it only once; it is already '${earlier}'.`);
  return value;
}

/** Commander's message would quote the value. */
function secretOnce(value: string, earlier?: string): string {
  if (earlier !== undefined) throw usageError('Give --webhook only once.');
  return value;
}

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  reprise ${line}`).join('\n')}`;
}
