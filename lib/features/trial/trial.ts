import pLimit from 'p-limit';
import { NoSecondInstanceError, NotJudgedError } from '@/lib/core/judge/not-judged';
import { overlay } from '@/lib/core/scenario/overlay';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import { byGravity } from '@/lib/core/view/anomalies';
import { kindOf } from '@/lib/explain/diagnosis/diagnose';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import { blindSpotsOf, obstacleIn } from './baseline';
import { confirm, type Sighting } from './confirm';
import { habitsOf, type Sweep } from './habits';
import { type Allowance, cellsOf, countOf, failingFindings, isAllowed, outcomeOf, PLACES } from './outcome';
import { aimed, needsSecondInstance, rowsFor, type Setting } from './rows';
import type { Place, ServiceRun, ServiceRunner, Trial, TrialCell, TrialGap, TrialRow } from './types';

/** The work should outlast so many of the timer's commits, and is raised towards that so many times. */
const BUSY_COMMITS = 3;
const BUSY_ROUNDS = 3;

export interface TrialOptions extends Pick<Setting, 'cluster' | 'setsMessageCount'> {
  run: ServiceRunner;
  allowed: Allowance[];
  jobs: number;
  /** The most that are tried. */
  plans?: number;
  signal: AbortSignal;
  /** The trial is changed in place. */
  onProgress?(trial: Trial): void;
}

function busierThan(messages: number, sweep: Sweep | undefined): number {
  const factor = BUSY_COMMITS * (sweep?.workMs ? sweep.commitMs / sweep.workMs : 1);
  return Math.min(LIMITS.busyMessages, Math.ceil(messages * factor));
}

/** The search on a service of the user's. */
class Search {
  readonly trial: Trial = {
    phase: 'learning',
    baseline: { faults: [], state: 'waiting', harms: [] },
    rows: [],
    findings: [],
    notCovered: [],
  };
  /** For each kind of finding, the first run with the fewest faults. */
  private readonly sightings = new Map<string, Sighting>();
  private runs = 0;
  private busyMessages = 0;
  private hasTimer = false;

  constructor(
    private readonly scenario: Scenario,
    private readonly options: TrialOptions,
  ) {}

  async perform(): Promise<void> {
    const { trial, scenario, options } = this;
    const baseline = await this.learn();
    if (baseline && trial.baseline.state === 'broken') trial.notCovered = ['baseline'];
    else if (baseline) {
      const habits = habitsOf(baseline.view);
      const { rows, gaps } = rowsFor({ ...options, habits, scenario });
      this.busyMessages = busierThan(scenario.application.messages, habits.sweep);
      this.hasTimer = habits.sweep?.isLate === true;
      Object.assign(trial, { phase: 'trying', rows });
      await this.tryPlans();
      trial.notCovered = [
        ...this.gapsOfRuns(),
        ...gaps,
        ...blindSpotsOf(baseline.view, habits),
        ...(this.hasTimer ? (['timer'] as const) : []),
        'inside',
        'pairs',
      ];
    }
    trial.phase = 'confirming';
    this.report();
    await pLimit(options.jobs).map([...this.sightings.values()], (sighting) => this.confirm(sighting));
    trial.phase = 'done';
    this.report();
  }

  private report(): void {
    this.options.onProgress?.(this.trial);
  }

  private async learn(): Promise<ServiceRun | undefined> {
    const { trial } = this;
    const run = await this.fill(trial.baseline, this.scenario);
    trial.failure = trial.baseline.reason ?? (run && obstacleIn(run.view));
    if (trial.failure === undefined) return run;
    Object.assign(trial.baseline, { state: 'not-judged', reason: trial.failure });
    this.sightings.clear();
    return undefined;
  }

  private async tryPlans(): Promise<void> {
    const { trial, options } = this;
    const plans = PLACES.flatMap((place) => trial.rows.map((row) => ({ row, place }))).filter(
      ({ row, place }) => row.cells[place].state === 'waiting',
    );
    for (const { row, place } of plans.splice(options.plans ?? plans.length))
      row.cells[place].state = 'skipped';
    await pLimit(options.jobs).map(plans, ({ row, place }) => this.tryPlan(row, place));
  }

  private async tryPlan({ name, cells }: TrialRow, place: Place): Promise<void> {
    const cell = cells[place];
    const lone = cellsOf(this.trial).find(({ state }) => state === 'not-covered');
    if (lone && needsSecondInstance(cell.faults))
      Object.assign(cell, { state: lone.state, reason: lone.reason });
    else if (name === 'crashWhileBusy') await this.tryWhileBusy(cell, place);
    else await this.fill(cell, { ...this.scenario, faults: cell.faults });
    this.report();
  }

  /** A timer's commit can overtake the work only while there is work, so the input grows until it lasts that long. */
  private async tryWhileBusy(cell: TrialCell, place: Place): Promise<void> {
    for (const _round of range(1, BUSY_ROUNDS)) {
      const messages = this.busyMessages;
      cell.faults = aimed(cell.faults, range(1, messages), place);
      const scenario = overlay({ ...this.scenario, faults: cell.faults }, { application: { messages } });
      const run = await this.fill(cell, scenario);
      const sweep = run && cell.state !== 'broken' ? habitsOf(run.view).sweep : undefined;
      this.hasTimer ||= sweep?.isLate === true;
      // The work in hand can end between a timer's commit and the kill, which looks just like a sound service.
      const mayBeLuck = this.hasTimer && !sweep && (cell.state === 'clean' || cell.state === 'allowed');
      if (mayBeLuck) await this.fill(cell, scenario);
      const followsWork = sweep?.isLate && sweep.workMs === undefined;
      if (!sweep || followsWork || messages === LIMITS.busyMessages) return;
      this.busyMessages = Math.max(this.busyMessages, busierThan(messages, sweep));
    }
  }

  private async fill(
    cell: TrialCell,
    scenario: Scenario,
    isPatient = !this.knowsLoss,
  ): Promise<ServiceRun | undefined> {
    const number = this.runs + 1;
    Object.assign(cell, { state: 'running', run: number });
    const running = this.run(scenario, isPatient);
    this.report();
    const run = await running;
    if (run instanceof Error) {
      const state = run instanceof NoSecondInstanceError ? 'not-covered' : 'not-judged';
      Object.assign(cell, { state, reason: run.message });
      return undefined;
    }
    const findings = failingFindings(run);
    const isNewLoss = findings.some(
      (finding) => finding.list === 'lost' && !this.sightings.has(kindOf(finding)),
    );
    if (isNewLoss && !isPatient) return this.fill(cell, scenario, true);
    Object.assign(cell, outcomeOf(run, this.options.allowed));
    for (const finding of cell.state === 'not-judged' ? [] : findings) {
      const known = this.sightings.get(kindOf(finding));
      if (!known || sizeOf(scenario) < sizeOf(known.scenario))
        this.sightings.set(kindOf(finding), { scenario, run, number, finding });
    }
    return run;
  }

  private get knowsLoss(): boolean {
    return [...this.sightings.values()].some(({ finding }) => finding.list === 'lost');
  }

  private async run(scenario: Scenario, isPatient: boolean): Promise<ServiceRun | NotJudgedError> {
    const { run, signal } = this.options;
    signal.throwIfAborted();
    return run(scenario, { number: ++this.runs, isPatient }).catch((error: unknown) => {
      signal.throwIfAborted();
      if (error instanceof NotJudgedError) return error;
      throw error;
    });
  }

  private async confirm(sighting: Sighting): Promise<void> {
    const { trial, options } = this;
    const allowed = isAllowed(sighting.run, options.allowed, sighting.finding.list);
    const again = async (scenario: Scenario): Promise<{ run: ServiceRun; number: number } | undefined> => {
      const number = this.runs + 1;
      const run = await this.run(scenario, false);
      return run instanceof Error ? undefined : { run, number };
    };
    const canShrink = options.setsMessageCount && sighting.scenario.application === this.scenario.application;
    const finding = await confirm(sighting, allowed ? undefined : again, canShrink);
    trial.findings.push({ ...finding, isAllowed: allowed });
    trial.findings.sort((a, b) => Number(a.isAllowed) - Number(b.isAllowed) || byGravity(a.list, b.list));
    this.report();
  }

  private gapsOfRuns(): TrialGap[] {
    const gaps = {
      skipped: 'budget',
      'not-judged': 'not-judged',
      'not-fired': 'not-fired',
      'not-covered': 'second-instance',
    } as const;
    return Object.entries(gaps).flatMap(([state, gap]) =>
      countOf(this.trial, state as keyof typeof gaps) > 0 ? gap : [],
    );
  }
}

function sizeOf({ faults, application }: { faults: Fault[] } & Pick<Scenario, 'application'>): number {
  return faults.length * LIMITS.messages + application.messages;
}

/** Runs the service without faults, then with each that applies, and confirms what it finds. */
export async function putOnTrial(scenario: Scenario, options: TrialOptions): Promise<Trial> {
  const search = new Search({ ...scenario, faults: [], expect: {} }, options);
  await search.perform();
  return search.trial;
}
