import fc from 'fast-check';

export function weighted<const Value>(...choices: [weight: number, value: Value][]): fc.Arbitrary<Value> {
  return fc.constantFrom(...choices.flatMap(([weight, value]) => Array<Value>(weight).fill(value)));
}

export function stepsOf<Step>(
  ...choices: [weight: number, arbitrary: fc.Arbitrary<NoInfer<Step>>][]
): fc.Arbitrary<Step[]> {
  const step = fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
  return fc.array(step, { maxLength: 40, size: 'max' });
}
