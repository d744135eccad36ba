import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['{src-main,src-renderer,shared,build,bench}/**/*.test.ts'], testTimeout: 120_000 },
})
