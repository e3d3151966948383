import type { Daemon } from '../../fixtures/servers/daemon.js';
import type { Site } from '../contenders/shared/sites.js';

interface Summary {
  id: number;
  name: string;
}

export interface ProductRow extends Summary {
  price: string;
  description: string;
  related: Summary[];
}

export interface ListingRow {
  number: number;
  title: string;
  products: Summary[];
  next: number | null;
}

/** A shop on software that others wrote. Paths are relative to the server's root. */
export interface App {
  selectors: Site;
  startPath: string;
  productPath(id: number): string;
  /** Installs and builds what is missing. The server keeps its sessions, if any, in `sessions/` in its folder. */
  start(): Promise<Daemon>;
  /** Serves a build with other code from now on. */
  redeploy?(server: Daemon): Promise<void>;
  saveListing(folder: string, listing: ListingRow): void;
  saveProduct(folder: string, product: ProductRow): void;
}
