import { lazyPackage } from '../../util/lazy.js';

export const parse5 = lazyPackage<typeof import('parse5')>('parse5');
