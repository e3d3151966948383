import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: ['tests/**/*.test.ts', 'examples/**/*.test.ts'],
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  reporter: 'dot',
});
