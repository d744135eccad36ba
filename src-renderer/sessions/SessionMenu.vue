<script setup lang="ts">
import { Copy, Ellipsis, FolderOpen, MessageSquarePlus } from '@lucide/vue'
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import { useToasts } from '../components/toasts.ts'
import { t } from '../i18n.ts'
import type { Listed } from './arrange.ts'
import { nameOf } from './naming.ts'

const { item } = defineProps<{ item: Listed }>()
const open = defineModel<boolean>('open')
const toasts = useToasts()

const ACTIONS = [
  { text: 'sessions.copyId', icon: Copy, run: (): Promise<void> => toasts.copy(item.id) },
  {
    text: 'sessions.copyPrompt',
    icon: MessageSquarePlus,
    run: (): Promise<void> => toasts.copy(t('sessions.prompt', { title: nameOf(item), id: item.id, path: item.path })),
  },
  { text: 'app.reveal', icon: FolderOpen, run: (): Promise<void> => call('reveal', { path: item.path }) },
]
</script>

<template>
  <DropdownMenuRoot v-model:open="open" :modal="false">
    <DropdownMenuTrigger as-child>
      <AppButton variant="ghost" :icon="Ellipsis" :label="t('sessions.actions')" />
    </DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="popup" align="end" :side-offset="4">
        <DropdownMenuItem v-for="{ text, icon, run } in ACTIONS" :key="text" class="row item" @select="run">
          <component :is="icon" class="muted" :size="16" />{{ t(text) }}
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>

<style scoped>
.item {
  height: var(--control);
  padding: 0 var(--space-4) 0 10px;
  border-radius: var(--radius);
  outline: none;
  cursor: pointer;
}

.item[data-highlighted] {
  background: var(--accent-soft);
}
</style>
