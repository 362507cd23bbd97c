import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Busy, Failure } from "./states.tsx";

/** A message box. It keeps what was typed until `send` has succeeded. */
export function Composer(props: { busy: string; send(text: string): Promise<unknown> }): ReactNode {
  const [text, setText] = useState("");
  const sending = useMutation({ mutationFn: props.send, onSuccess: () => setText("") });
  const canSend = !sending.isPending && text.trim() !== "";

  function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        if (canSend) sending.mutate(text.trim());
      }}
    >
      <label>
        Message
        <textarea
          rows={2}
          value={text}
          readOnly={sending.isPending}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={sendOnEnter}
        />
      </label>
      <button type="submit" className="primary" disabled={!canSend}>
        Send
      </button>
      {sending.isPending && <Busy>{props.busy}</Busy>}
      {sending.error && <Failure error={sending.error} />}
    </form>
  );
}

export function Bubble(props: { author: string; isOwn?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={props.isOwn ? "bubble own" : "bubble"}>
      <small>{props.author}</small>
      {props.children}
    </div>
  );
}
