<script setup lang="ts">
import {
  AlertDialogCancel,
  AlertDialogContent,
  AlertDialogDescription,
  AlertDialogOverlay,
  AlertDialogPortal,
  AlertDialogRoot,
  AlertDialogTitle,
} from 'reka-ui'
import { t } from '../i18n.ts'
import AppButton from './AppButton.vue'
import ButtonRow from './ButtonRow.vue'

/** Without an `action` it only informs. The safe button always has the focus. */
defineProps<{ title: string; action?: string; danger?: boolean; busy?: boolean }>()
const emit = defineEmits<{ confirm: []; close: [] }>()
</script>

<template>
  <AlertDialogRoot open @update:open="busy || emit('close')">
    <AlertDialogPortal>
      <AlertDialogOverlay class="overlay" />
      <AlertDialogContent class="dialog stack">
        <AlertDialogTitle>{{ title }}</AlertDialogTitle>
        <AlertDialogDescription as="div" class="stack body"><slot /></AlertDialogDescription>
        <ButtonRow>
          <AlertDialogCancel as-child>
            <AppButton :disabled="busy">{{ t(action ? 'components.cancel' : 'components.close') }}</AppButton>
          </AlertDialogCancel>
          <template v-if="action" #main>
            <AppButton :variant="danger ? 'danger' : 'primary'" :busy="busy" :disabled="busy" @click="emit('confirm')">
              {{ action }}
            </AppButton>
          </template>
        </ButtonRow>
      </AlertDialogContent>
    </AlertDialogPortal>
  </AlertDialogRoot>
</template>

<style scoped>
.overlay {
  position: fixed;
  z-index: 20;
  inset: 0;
  background: #10131c73;
}

.dialog {
  position: fixed;
  z-index: 21;
  top: 45%;
  left: 50%;
  gap: var(--space-4);
  width: 520px;
  max-height: 84%;
  padding: var(--space-5);
  border: 1px solid var(--border);
  border-radius: var(--radius-lg);
  outline: none;
  background: var(--surface);
  box-shadow: var(--shadow);
  translate: -50% -50%;
}

.body {
  overflow: auto;
  overflow-wrap: anywhere;
}
</style>
