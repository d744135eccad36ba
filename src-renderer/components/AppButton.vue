<script setup lang="ts">
import { LoaderCircle, type LucideIcon } from '@lucide/vue'

const { variant = 'default', size = 'normal' } = defineProps<{
  variant?: 'default' | 'primary' | 'ghost' | 'danger'
  size?: 'small' | 'normal' | 'large'
  icon?: LucideIcon
  /** The name of a button that shows only its icon. */
  label?: string
  busy?: boolean
}>()

/** One step's main button lies where the next one's appears, so a double click must not press both. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && (variant === 'primary' || variant === 'danger')) event.stopImmediatePropagation()
}
</script>

<template>
  <button
    type="button"
    class="button"
    :class="[variant, `is-${size}`, { square: label }]"
    :aria-label="label"
    :title="label"
    @click="ignoreSecondClick"
  >
    <LoaderCircle v-if="busy" class="spin" :size="16" />
    <component :is="icon" v-else-if="icon" :size="size === 'small' ? 14 : 16" />
    <slot />
  </button>
</template>

<style scoped>
.button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--control);
  padding: 0 var(--space-3);
  border: 1px solid transparent;
  border-radius: var(--radius);
  font-weight: 500;
  white-space: nowrap;
}

.is-small {
  --control: 26px;
  padding: 0 var(--space-2);
  font-size: var(--text-sm);
}

.is-large {
  --control: 38px;
  padding: 0 20px;
}

.square {
  width: var(--control);
  padding: 0;
}

.default {
  border-color: var(--border-strong);
  background: var(--surface);
}

.ghost {
  color: var(--text-muted);
}

:is(.default, .ghost):enabled:hover {
  background: var(--surface-hover);
  color: var(--text);
}

.button:is(.default, .ghost):is([aria-pressed='true'], [aria-current]):enabled {
  background: var(--accent-soft);
  color: var(--accent);
}

.primary {
  background: var(--accent-fill);
  color: var(--on-fill);
}

.danger {
  background: var(--error-fill);
  color: var(--on-fill);
}

:is(.primary, .danger):enabled:hover {
  filter: brightness(0.92);
}

.button:disabled {
  opacity: 0.45;
}
</style>
