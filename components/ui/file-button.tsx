import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Button } from './button';

export function FileButton({
  onFile,
  ...rest
}: ComponentProps<typeof Button> & { onFile(file: File): void }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) onFile(file);
          // Or the same file could not be chosen again.
          target.value = '';
        }}
      />
    </>
  );
}
