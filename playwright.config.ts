import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/packaged.ts',
  outputDir: `test-results/${process.env.OUT_DIR ?? 'out'}`,
  // One window at a time: they would take the focus from each other.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
})
