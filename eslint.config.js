import js from '@eslint/js'
import vue from 'eslint-plugin-vue'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

const TESTS = ['**/*.test.ts', 'e2e/**']
const TEST_HELPERS = ['testing*', 'specimen', 'published-store']

const electron = { regex: '^electron(/|$)', message: 'Only src-main/index.ts, desktop/ and the preload use Electron.' }
const node = { regex: '^node:', message: 'This code also runs in the window, which has no Node.' }
const main = { regex: '/src-(main|preload)/', message: 'The window and shared/ reach main only through the contract.' }
const renderer = { regex: '/src-renderer/', message: 'Nothing imports the window.' }
const network = { regex: '^node:(https?|http2|dgram|dns|tls)(/|$)', message: 'The product never uses the network.' }
const folders = (names, message) => ({ regex: `^(\\./|(\\.\\./)+)(${names})/`, message })
const fronts = folders('desktop|cli|mcp', 'Nothing imports a front.')
const otherFronts = folders('desktop|cli', 'Nothing imports a front.')
const aboveRules = folders('repair|store|service|referee|view|health|export|transform', 'Rules build on log/ alone.')
const aboveLog = folders('rules', 'Rules import log/, never the reverse.')
const io = { regex: '^node:(fs|child_process|net|worker_threads)(/|$)', message: 'Rules are pure.' }

const testHelpers = { regex: `/(${TEST_HELPERS.join('|').replace('*', '.*')})\\.ts$`, message: 'Only tests use this.' }

const forbid = (files, ...patterns) => ({
  files,
  ignores: [...TESTS, ...TEST_HELPERS.map((name) => `**/${name}.ts`)],
  rules: { 'no-restricted-imports': ['error', { patterns: [renderer, network, testHelpers, ...patterns] }] },
})

export default defineConfig(
  globalIgnores(['out/', 'out-*/', 'dist/', '.toolchain/', 'test-results/']),
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  vue.configs['flat/recommended-error'],
  {
    languageOptions: {
      globals: globals.node,
      parserOptions: { parser: ts.parser, projectService: true, extraFileExtensions: ['.vue'] },
    },
    rules: {
      // Prettier owns the layout.
      ...Object.fromEntries(
        Object.entries(vue.rules)
          .filter(([, rule]) => rule.meta.type === 'layout')
          .map(([name]) => [`vue/${name}`, 'off']),
      ),
      eqeqeq: 'error',
      'vue/no-v-html': 'error',
      'vue/require-default-prop': 'off',
      'vue/block-lang': ['error', { script: { lang: 'ts' } }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-invalid-void-type': 'off',
      // Events are plain JSON, edited by member name.
      '@typescript-eslint/no-dynamic-delete': 'off',
      // noUncheckedIndexedAccess makes every index into a typed array need one.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['**/*.{ts,vue}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': 'error' },
  },
  { files: ['src-renderer/**'], languageOptions: { globals: globals.browser } },
  // vue-tsc checks the names and types in components; ESLint's own checker cannot see through their imports.
  { files: ['**/*.vue'], rules: { 'no-undef': 'off' } },
  { files: [...TESTS, '**/*.vue', 'eslint.config.js'], extends: [ts.configs.disableTypeChecked] },
  forbid(['shared/**', 'src-renderer/**'], electron, node, main),
  forbid(['src-main/**'], electron, fronts),
  forbid(['src-main/rules/**'], electron, fronts, aboveRules, io),
  forbid(['src-main/log/**'], electron, fronts, aboveRules, aboveLog),
  // The command starts the MCP server.
  forbid(['src-main/cli/**'], electron, otherFronts),
  forbid(['src-main/index.ts', 'src-main/desktop/**'], folders('cli|mcp', 'Nothing imports a front.')),
)
