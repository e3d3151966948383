import { join } from 'node:path';
import { digest } from '../../core/fingerprint.js';
import { type SpiderSettings, UNNAMED } from '../settings.js';

/** What a spider's state goes by: its name or, when it has none, its class's. */
export function stateName(spider: object, { name }: Pick<SpiderSettings, 'name'>): string {
  return name === UNNAMED ? spider.constructor.name || UNNAMED : name;
}

/** A name that is not safe as one folder's gets a digest added, so that it stays apart from its look-alikes. */
export function defaultStateDir(name: string): string {
  const safe = name.replace(/[^\p{L}\p{N}_.-]|^\.|\.$/gu, '_').slice(0, 60);
  return join('.reprise', safe === name ? name : `${safe}-${digest(name).slice(0, 8)}`);
}
