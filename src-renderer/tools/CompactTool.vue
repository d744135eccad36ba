<script setup lang="ts">
import { computed, ref } from 'vue'
import { newSessionId } from '#shared/tools.ts'
import { t } from '../i18n.ts'
import ChangeForm from './ChangeForm.vue'
import FormField from './FormField.vue'
import { useTools } from './tools.ts'

const USUAL_TURNS = 5

const tools = useTools()
const total = computed(() => tools.session.turns)
const keepLastTurns = ref(Math.min(USUAL_TURNS, Math.ceil(total.value / 2)))
const ready = computed(() => Number.isInteger(keepLastTurns.value) && keepLastTurns.value >= 1)
</script>

<template>
  <ChangeForm :ready="ready" :change="() => ({ kind: 'copy', id: newSessionId(), keepLastTurns })">
    <FormField v-slot="{ id }" :label="t('tools.compact.turns')" :hint="t('tools.compact.hint')">
      <input :id="id" v-model.number="keepLastTurns" class="field numeric" type="number" min="1" />
      <span class="muted">{{ t('tools.compact.of', { count: total }) }}</span>
    </FormField>
  </ChangeForm>
</template>

<style scoped>
input {
  width: 96px;
}
</style>
