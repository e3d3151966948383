import type { Command } from 'commander';
import { projectsOwnCommand } from '../installations.js';
import { collect, examples, once, SET } from './flag-helpers.js';
import { withPageOptions } from './page-commands.js';

const SUBJECT = "a spider's file, name or state folder, or the start URLs of a crawl";
const SETTINGS = 'the name, stateDir or redisUrl that the run was given; repeatable';

/** The commands that read what runs have stored. */
export function addStateCommands(program: Command, finish: (status: number) => void): void {
  const runFor = async (subject: string, command: () => Promise<number>): Promise<void> => {
    const own = projectsOwnCommand(subject);
    if (own) await import(own);
    else finish(await command());
  };

  program
    .command('changes')
    .description('list the pages that the last run found new, changed and gone, or its changed items')
    .argument('<file-or-name...>', SUBJECT)
    .option('--items', 'list the items that changed, with old and new values')
    .option('--since <date>', 'with --items: those of every run since a date, or a time ago such as 7d', once)
    .option('--json', 'print a line of JSON for each change, or each page, skipped ones included')
    .option(SET, SETTINGS, collect)
    .addHelpText(
      'after',
      examples('changes shop.ts', 'changes shop --items --since 7d', 'changes https://docs.example/ --json'),
    )
    .action((subjects, options) =>
      runFor(subjects[0], async () => (await import('../commands/changes.js')).changes(subjects, options)),
    );

  program
    .command('history')
    .description("list the finished runs, or one item's versions")
    .argument('<file-or-name>', "a spider's file, name or state folder, or the start URL of a crawl")
    .argument('[key]', "the item's key")
    .option('--json', 'print a line of JSON for each run or version')
    .option(SET, SETTINGS, collect)
    .addHelpText('after', examples('history shop', 'history shop https://shop.example/p/7 --json'))
    .action((subject, key, options) =>
      runFor(subject, async () => (await import('../commands/history.js')).history(subject, key, options)),
    );

  withPageOptions(program.command('mend'))
    .description("after a redesign, propose queries that find the last accepted values on today's pages")
    .argument('<file-or-name...>', `${SUBJECT}, or its export`)
    .option('--json', 'print a line of JSON for each proposal')
    .option('--click <selector>', 'as the crawl had it; repeatable', collect)
    .option('--wait <selector>', 'as the crawl had it', once)
    .option('--no-browser', 'use plain HTTP alone')
    .option(SET, 'a setting or a client option that the run was given; repeatable', collect)
    .addHelpText('after', examples('mend shop.ts', 'mend https://shop.example/ --json', 'mend products.csv'))
    .action((subjects, options) =>
      runFor(subjects[0], async () => (await import('../commands/mend.js')).mendQueries(subjects, options)),
    );

  program
    .command('report')
    .description('write the runs and their changes as one web page')
    .argument('<file-or-name...>', SUBJECT)
    .option('-o, --output <file>', 'write it to an .html file, not standard output', once)
    .option(SET, SETTINGS, collect)
    .addHelpText('after', examples('report shop -o report.html'))
    .action((subjects, options) =>
      runFor(subjects[0], async () => (await import('../commands/report.js')).report(subjects, options)),
    );
}
