<script setup lang="ts">
import { ListFilter } from '@lucide/vue'
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui'
import { computed } from 'vue'
import AppButton from '../components/AppButton.vue'
import { formatCount, t } from '../i18n.ts'
import { typeLabel } from '../inspect/labels.ts'
import VisibleText from '../inspect/VisibleText.vue'
import { useSelection } from './selection.ts'

const { view, filter } = useSelection()

const chosen = computed({
  get: () => filter.value.types ?? [],
  set: (types) => (filter.value = { ...filter.value, types: types.length > 0 ? types : undefined }),
})
</script>

<template>
  <PopoverRoot>
    <PopoverTrigger as-child>
      <AppButton :icon="ListFilter" :variant="chosen.length ? 'primary' : 'default'">
        {{ chosen.length ? t('timeline.types', { count: chosen.length }) : t('timeline.allTypes') }}
      </AppButton>
    </PopoverTrigger>
    <PopoverPortal>
      <PopoverContent class="popup" align="start" :side-offset="4" :aria-label="t('timeline.filterByType')">
        <div class="types">
          <label v-for="{ type, count } in view.types" :key="type" class="row type">
            <input v-model="chosen" type="checkbox" :value="type" />
            <span class="grow truncate mono"><VisibleText :text="typeLabel(type)" /></span>
            <span class="small muted numeric">{{ formatCount(count) }}</span>
          </label>
        </div>
        <AppButton size="small" variant="ghost" :disabled="!chosen.length" @click="chosen = []">
          {{ t('timeline.showAllTypes') }}
        </AppButton>
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style scoped>
.types {
  width: 320px;
  max-height: min(360px, 50vh);
  margin-bottom: var(--space-1);
  overflow: auto;
  border-bottom: 1px solid var(--border);
}

.type {
  padding: var(--space-1) var(--space-2);
  border-radius: var(--radius);
}

.type:hover {
  background: var(--surface-hover);
}
</style>
