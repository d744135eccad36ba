<script setup lang="ts">
import { ImageOff } from '@lucide/vue'
import { h, type VNodeChild } from 'vue'
import { useToasts } from '../components/toasts.ts'
import { t } from '../i18n.ts'
import { renderMarkdown, type Inert } from './markdown.ts'

defineProps<{ text: string }>()

const toasts = useToasts()

const inert: Inert = (kind, address, label) =>
  h(
    'button',
    {
      type: 'button',
      class: ['link', `inert-${kind}`],
      title: t(`transcript.inert.${kind}`, { address: address.slice(0, 300) }),
      onClick: () => toasts.copy(address),
    },
    kind === 'image' ? [h(ImageOff, { size: 13 }), ' ', ...label] : label,
  )

const Rendered = ({ text }: { text: string }): VNodeChild => renderMarkdown(text, inert)
Rendered.props = ['text']
</script>

<template>
  <div class="markdown"><Rendered :text="text" /></div>
</template>

<style scoped>
.markdown {
  line-height: 1.65;
  overflow-wrap: anywhere;
}

.markdown :deep(:is(p, ul, ol, pre, blockquote, table, hr)) {
  margin: 0 0 var(--space-2);
}

.markdown :deep(:last-child) {
  margin-bottom: 0;
}

.markdown :deep(:is(ul, ol)) {
  padding-left: var(--space-5);
}

.markdown :deep(.heading) {
  font-weight: 600;
}

.markdown :deep(:is(.h1, .h2)) {
  font-size: var(--text-lg);
}

.markdown :deep(code) {
  padding: 1px 4px;
  border-radius: 4px;
  background: var(--surface-hover);
  font: 0.9em var(--font-mono);
}

.markdown :deep(blockquote) {
  padding-left: var(--space-3);
  border-left: 3px solid var(--border-strong);
  color: var(--text-muted);
}

.markdown :deep(hr) {
  border: 0;
  border-top: 1px solid var(--border);
}

.markdown :deep(table) {
  border-collapse: collapse;
}

.markdown :deep(:is(th, td)) {
  padding: 3px var(--space-3);
  border: 1px solid var(--border);
  text-align: left;
}

.markdown :deep(.center) {
  text-align: center;
}

.markdown :deep(.right) {
  text-align: right;
}

.markdown :deep(.inert-link) {
  text-decoration: underline dotted;
}

.markdown :deep(.inert-image) {
  padding: 0 6px;
  border: 1px dashed var(--border-strong);
  border-radius: 4px;
}
</style>
