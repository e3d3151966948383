import { fileURLToPath } from 'node:url';

export default {
  distDir: 'build',
  turbopack: { root: fileURLToPath(new URL('../..', import.meta.url)) },
};
