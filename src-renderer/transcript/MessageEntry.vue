<script setup lang="ts">
import {
  Archive,
  Bot,
  Braces,
  Brain,
  Crosshair,
  EyeOff,
  Image,
  Info,
  Paperclip,
  Settings2,
  Terminal,
  User,
  Wrench,
} from '@lucide/vue'
import { computed } from 'vue'
import type { TranscriptMessage } from '#shared/transcript.ts'
import type { TranscriptEntry, ViewTarget } from '#shared/views.ts'
import AppBadge from '../components/AppBadge.vue'
import AppButton from '../components/AppButton.vue'
import { formatTime, t } from '../i18n.ts'
import EditBadge from '../inspect/EditBadge.vue'
import VisibleText from '../inspect/VisibleText.vue'
import { useOpenSession } from '../session/open-session.ts'
import { useWizard } from '../wizard/wizard.ts'
import FoldedText from './FoldedText.vue'
import LongText from './LongText.vue'

const { target, entry, message } = defineProps<{
  target: ViewTarget
  entry: TranscriptEntry
  message: TranscriptMessage
  opened: boolean
}>()

const ROLE_ICONS = { user: User, assistant: Bot, tool: Terminal, system: Settings2, context: Info, summary: Archive }
const BLOCK_ICONS = { reasoning: Brain, 'tool-call': Wrench, other: Braces }

const open = useOpenSession()
const wizard = useWizard()

/** What people said is laid out in full; what programs wrote is folded. */
const spoken = computed(() => message.role === 'user' || message.role === 'assistant')
const withdrawable = computed(
  () => entry.withdrawable && message.seq !== undefined && !target.after && !open.session?.failure,
)

const withdraw = (): void =>
  wizard.startSession(open.session!, {
    ...open.options,
    transform: { kind: 'withdraw', seq: message.seq!, row: entry.origin },
  })
</script>

<template>
  <div
    class="message"
    :class="[
      message.role,
      { spoken, shadowed: entry.shadowed || message.state === 'unfinished', invented: entry.edit === 'inserted' },
    ]"
  >
    <div v-if="spoken" class="row who">
      <component :is="ROLE_ICONS[message.role]" :size="15" />
      <strong>{{ t(`transcript.role.${message.role}`) }}</strong>
      <span class="small muted truncate">
        <template v-if="message.author"><VisibleText :text="message.author.slice(0, 100)" /> · </template>
        {{ message.time === undefined ? '' : formatTime(message.time) }}
      </span>
    </div>
    <div class="row aside">
      <AppBadge v-if="message.isError" tone="error">{{ t('transcript.failed') }}</AppBadge>
      <AppBadge v-if="message.state" tone="warning">{{ t(`transcript.state.${message.state}`) }}</AppBadge>
      <AppBadge v-if="entry.shadowed" :title="t('transcript.shadowedMeans')">{{ t('timeline.shadowed') }}</AppBadge>
      <EditBadge v-if="entry.edit" :edit="entry.edit" />
      <span class="row actions">
        <AppButton
          v-if="withdrawable"
          size="small"
          variant="ghost"
          :icon="EyeOff"
          :label="t('transcript.withdraw')"
          @click="withdraw"
        />
        <AppButton
          size="small"
          variant="ghost"
          :icon="Crosshair"
          :label="t('inspect.showInTimeline')"
          @click="open.show({ row: entry.origin, seq: message.seq })"
        />
      </span>
    </div>
    <component
      :is="spoken ? 'div' : FoldedText"
      class="content"
      v-bind="
        spoken
          ? {}
          : {
              icon: ROLE_ICONS[message.role],
              title: t(`transcript.role.${message.role}`),
              name: message.author,
              preview: message.blocks[0]?.text ?? '',
              opened,
            }
      "
    >
      <p v-if="!message.blocks.length" class="small muted">{{ t('transcript.empty') }}</p>
      <div v-for="(block, index) in message.blocks" :key="index" class="block">
        <LongText
          v-if="block.type === 'text'"
          :target="target"
          :entry="entry"
          :block="index"
          :start="block.text"
          :markdown="spoken || message.role === 'summary'"
        />
        <p v-else-if="block.type === 'image' || block.type === 'file'" class="row small muted">
          <component :is="block.type === 'image' ? Image : Paperclip" :size="14" />
          {{ t(`transcript.block.${block.type}`) }}
          <span class="truncate mono"><VisibleText :text="block.name.slice(0, 200)" /></span>
        </p>
        <FoldedText
          v-else
          :icon="BLOCK_ICONS[block.type]"
          :title="t(`transcript.block.${block.type}`)"
          :name="'name' in block ? block.name : undefined"
          :preview="block.text"
          :opened="opened"
        >
          <LongText
            :target="target"
            :entry="entry"
            :block="index"
            :start="block.text"
            :markdown="block.type === 'reasoning'"
          />
        </FoldedText>
      </div>
    </component>
  </div>
</template>

<style scoped>
.message {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 2px var(--space-2);
  align-items: start;
  padding: 0 var(--space-2) 0 var(--space-4);
  border: 1px solid transparent;
  border-radius: var(--radius-lg);
}

.spoken {
  padding-block: var(--space-2) var(--space-3);
  border-color: var(--border);
  background: var(--surface);
}

.user {
  border-color: transparent;
  background: var(--accent-soft);
}

.spoken.shadowed {
  border: 1px dashed var(--border-strong);
  background: none;
}

.message.invented {
  border: 1px dashed var(--invented);
  background: var(--invented-soft);
}

.who {
  gap: 6px;
  min-height: 26px;
  white-space: nowrap;
}

.aside {
  grid-area: 1 / 2;
  gap: var(--space-1);
}

.content {
  grid-area: 1 / 1;
}

.spoken > .content {
  grid-area: 2 / 1 / 3 / 3;
  padding-right: var(--space-2);
}

.block + .block {
  margin-top: var(--space-1);
}

.actions {
  gap: 0;
  color: var(--text-muted);
  opacity: 0.45;
}

.message:is(:hover, :focus-within) .actions {
  opacity: 1;
}
</style>
