<script setup lang="ts">
import { FolderInput } from '@lucide/vue'
import { ref } from 'vue'
import EmptyState from '../components/EmptyState.vue'
import { useToasts } from '../components/toasts.ts'
import { t } from '../i18n.ts'
import { useOpener } from './opener.ts'

const opener = useOpener()
const toasts = useToasts()
const hovering = ref(false)

const holdsFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes('Files')

window.addEventListener('dragover', (event) => {
  if (!holdsFiles(event)) return
  event.preventDefault()
  hovering.value = true
})

window.addEventListener('dragleave', ({ relatedTarget }) => (hovering.value &&= !!relatedTarget))

window.addEventListener('drop', (event) => {
  hovering.value = false
  const [file, ...others] = event.dataTransfer?.files ?? []
  if (!file) return
  event.preventDefault()
  if (others.length) toasts.say(t('start.onlyFirst', { name: file.name }), 'info')
  void opener.open(window.workbench.pathOf(file))
})
</script>

<template>
  <div v-if="hovering" class="overlay">
    <EmptyState tone="info" :icon="FolderInput" :title="t('start.release')" :text="t('start.readOnly')" />
  </div>
</template>

<style scoped>
.overlay {
  position: fixed;
  z-index: 50;
  inset: var(--space-3);
  border: 2px dashed var(--accent);
  border-radius: var(--radius-lg);
  background: color-mix(in srgb, var(--surface) 94%, transparent);
  pointer-events: none;
}
</style>
