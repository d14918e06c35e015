import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { parseScenario } from '@/lib/core/scenario/parse';
import { labLink } from '@/lib/features/keep/link';
import { expect } from './harness';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const counter = (page: Page, name: string) => page.locator(`[data-counter="${name}"]`);
export const answer = (page: Page, part: string) => page.locator(`[data-answer="${part}"]`);
export const picture = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const verdict = (page: Page) => page.getByRole('heading', { level: 1 });

export const phase = (page: Page) => page.locator('[data-phase]');
export const historyRows = (page: Page) =>
  page.getByRole('dialog', { name: 'History' }).getByRole('listitem');
export const linkTo = (written: object) => labLink(parseScenario(written, { endless: true }));

/** The history is written a moment after the verdict, and read when it is opened. */
export async function openHistory(page: Page, runs: number): Promise<void> {
  await expect(async () => {
    await page.keyboard.press('Escape');
    await button(page, 'History').click();
    await expect(page.getByRole('dialog', { name: 'History' })).toBeVisible({ timeout: 2000 });
    await expect(historyRows(page)).toHaveCount(runs, { timeout: 1000 });
  }).toPass({ timeout: 30_000 });
}

/** On a busy machine a run may end by itself before its button can be pressed. */
export async function skipTo(page: Page, headline: string): Promise<void> {
  await expect(async () => {
    await button(page, 'Skip to the verdict').evaluateAll(([skip]: HTMLElement[]) => skip?.click());
    await expect(verdict(page)).toContainText(headline, { timeout: 500 });
    await expect(button(page, 'Skip to the verdict')).toHaveCount(0, { timeout: 500 });
  }).toPass({ timeout: 30_000, intervals: [0] });
}

export async function saved(page: Page, name: string | RegExp): Promise<string> {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name }).click();
  return readFileSync(await (await download).path(), 'utf8');
}

export async function count(page: Page, name: string): Promise<number> {
  return Number((await counter(page, name).innerText()).replace(/\D/g, ''));
}

export async function sendsMore(page: Page, more: number): Promise<void> {
  const sent = await count(page, 'sent');
  await expect.poll(() => count(page, 'sent')).toBeGreaterThanOrEqual(sent + more);
}

export async function choose(page: Page, preset: string): Promise<void> {
  await page.getByRole('radio', { name: preset }).click();
}

export async function unfold(page: Page, section: string): Promise<void> {
  await page.getByRole('button', { name: new RegExp(`^${section}`), expanded: false }).click();
}

export async function type(page: Page, setting: string, value: string | number): Promise<void> {
  const field = page.getByRole('textbox', { name: setting, exact: true });
  await field.fill(String(value));
  await field.blur();
}

export async function planFault(page: Page, kind: string, message: number): Promise<void> {
  await button(page, 'Add fault').click();
  await page.getByRole('combobox', { name: 'Fault' }).selectOption(kind);
  await type(page, 'message', message);
  await button(page, 'Apply').click();
}

export async function judged(page: Page): Promise<void> {
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'judged');
}

/** Without the pauses that are there for the eye. */
export async function runPlanned(page: Page): Promise<void> {
  await unfold(page, 'Application');
  await type(page, 'intervalMs', 0);
  await button(page, /^Run \d+ transfers$/).click();
  await judged(page);
}

export async function stop(page: Page): Promise<void> {
  await button(page, 'Stop and judge').click();
  await judged(page);
}
