import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'
import { readdirSync } from 'node:fs'
import { basename, resolve } from 'node:path'

const out = (part: string): string => resolve(process.env.OUT_DIR ?? 'out', part)

const workers = readdirSync('src-main', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path): [string, string] => [basename(path, '.ts'), resolve('src-main', path)])

/** The licence of every package that ends up in a bundle ships beside it. */
const license = { fileName: 'THIRD-PARTY-NOTICES.md' }

// electron-vite leaves `dependencies` (native code, wasm, yaml) outside the bundles and puts `devDependencies` inside.
export default defineConfig({
  main: {
    build: {
      outDir: out('main'),
      // The referee's process can run on the Node inside DSH's desktop app, which may be as old as DSH allows.
      target: 'node22',
      license,
      rolldownOptions: {
        input: {
          index: resolve('src-main/index.ts'),
          cli: resolve('src-main/cli/main.ts'),
          ...Object.fromEntries(workers),
        },
        // One flat folder, so that any chunk finds the workers beside itself.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      outDir: out('preload'),
      // A sandboxed preload cannot be an ES module.
      rolldownOptions: {
        input: resolve('src-preload/index.ts'),
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [vue()],
    define: {
      __VUE_OPTIONS_API__: false,
      __VUE_I18N_LEGACY_API__: false,
      __VUE_I18N_FULL_INSTALL__: false,
      __INTLIFY_PROD_DEVTOOLS__: false,
    },
    build: {
      outDir: out('renderer'),
      minify: true,
      // The page loads from disk.
      chunkSizeWarningLimit: 1000,
      license,
      rolldownOptions: {
        input: resolve('src-renderer/index.html'),
        // Each file is a request to the main process, so all that the first screen needs is one.
        output: { codeSplitting: { groups: [{ name: 'first-screen', tags: ['$initial'] }] } },
      },
    },
  },
})
