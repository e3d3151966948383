import type { createJiti, Jiti, JitiOptions } from 'jiti';
import { lazyPackage } from './lazy.js';

/** Required, as importing it would first scan its large CommonJS bundle for names. */
const jiti = lazyPackage<{ createJiti: typeof createJiti }>('jiti');

/** Resolves and loads TypeScript as seen from `file`, by the `paths` of its nearest tsconfig.json too. */
export function moduleLoader(file: string, options?: JitiOptions): Jiti {
  try {
    return jiti().createJiti(file, { ...options, tsconfigPaths: true });
  } catch {
    // A deployed project often lacks the package that its tsconfig.json extends, and may well use no paths.
    return jiti().createJiti(file, options);
  }
}
