import { createRequire } from 'node:module';
import { Command } from 'commander';
import { printable } from '../core/wording.js';
import { collect, examples, once, SET, secretOnce } from './flags/flag-helpers.js';
import { addPageCommands, FIELD_HELP, withPageOptions } from './flags/page-commands.js';
import { addServerCommands } from './flags/server-commands.js';
import { addStateCommands } from './flags/state-commands.js';
import { projectsOwnCommand } from './installations.js';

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

/** The commands and their help. Each command's code is loaded only when it runs. */
export function createProgram(finish: (status: number) => void): Command {
  const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
  const program = new Command('reprise')
    .description('Crawl JavaScript-heavy sites, and re-crawl them without a browser.')
    .version(version)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(`reprise: ${printable(text.replace(/^error: /, '').trim())}\n`),
    })
    .addHelpText(
      'after',
      examples('crawl https://docs.example/ -o docs.jsonl', 'run shop.ts -o products.csv', 'crawl --help'),
    );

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
    .action(async (file, options) => {
      const own = projectsOwnCommand(file);
      if (own) await import(own);
      else finish(await (await import('./commands/run.js')).run(file, options));
    });

  withOutputOptions(program.command('crawl'))
    .description("crawl with no code, staying on each start URL's site")
    .argument('[url...]', 'where to start. With nothing else, every link is followed and each page gives Markdown')
    .option('--urls <file>', 'start from the URLs in a text or CSV file; - is standard input', once)
    .option('--column <name>', 'the column of --urls that holds them, by heading or number', once)
    .option('--keep <column>', 'copy this column of --urls into each item; repeatable', collect)
    .option('--follow <query>', 'the links to follow; repeatable', collect)
    .option('--items <query>', 'one item for each match; with no --field, the part to turn into Markdown', once)
    .option('--field <name=query>', FIELD_HELP, collect)
    .option('--product', "give each product page's name, price, availability and more, with no query")
    .option('--variants', 'with --product, an item for each size, colour or other variant')
    .option('--documents', 'follow links to PDF and Office documents too, and give their Markdown')
    .option('--chunks', "an item for each section of a page's main content, with an id that lasts")
    .option('--main-content', 'leave menus, footers and sidebars out of the Markdown; the default with -o DIR/')
    .option('--no-main-content', 'keep the whole page, even with -o DIR/')
    .option('--remove <query>', 'leave these elements out of the Markdown; repeatable', collect)
    .option('--click <selector>', 'click this element on every page that shows it; repeatable', collect)
    .option('--wait <selector>', 'wait for this element on every page', once)
    .option('--scroll', 'scroll every page until nothing more loads')
    .option('--paginate <selector>', 'click this "next" or "load more" button until it is gone', once)
    .option('--no-browser', 'use plain HTTP alone')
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
    .action(async (urls, options) => finish(await (await import('./commands/crawl.js')).crawl(urls, options)));

  addPageCommands(program, finish);
  addStateCommands(program, finish);
  addServerCommands(program, finish);

  program
    .command('doctor')
    .description('say which browser will be used, or how to get one')
    .addHelpText('after', examples('doctor'))
    .action(async () => finish(await (await import('./commands/doctor.js')).doctor()));

  return program;
}
