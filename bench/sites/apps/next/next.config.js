import { fileURLToPath } from 'node:url';

export default {
  distDir: `build/${process.env.NEXT_PUBLIC_RELEASE}`,
  turbopack: { root: fileURLToPath(new URL('../..', import.meta.url)) },
};
