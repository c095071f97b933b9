#nullable enable
using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Bolas
{
    /// <summary>
    /// What one call lends to the library, until it is disposed of. Each thread keeps one for each depth
    /// of callbacks and reuses it, so a call makes no garbage.
    /// </summary>
    internal sealed unsafe class Call : IDisposable
    {
        [ThreadStatic] static Call? outermost;
        [ThreadStatic] static Call? running;

        readonly List<Handle> handles = new List<Handle>();
        readonly List<MemoryHandle> pins = new List<MemoryHandle>();
        readonly List<IntPtr> blocks = new List<IntPtr>();
        readonly Call? outer;
        Call? inner;
        Callbacks? callbacks;
        bool lentCallbacks;

        /// <summary>What a callback threw. It cannot pass through the library, which finishes without callbacks.</summary>
        public Exception? Failure;

        Call(Call? outer) => this.outer = outer;

        /// <summary>This thread's innermost call, which is the one that a callback is running for.</summary>
        public static Call Running => running!;

        public static Call Begin()
        {
            Call? outer = running;
            return running = outer == null ? outermost ??= new Call(null) : outer.inner ??= new Call(outer);
        }

        /// <summary>A null becomes NULL, which the library refuses by name where it needs a handle.</summary>
        public IntPtr Lend(Handle? handle, string field, bool changes)
        {
            if (handle == null) return IntPtr.Zero;
            Handle root = handle.Root;
            if (handle.IsClosed || root.IsClosed) throw new ObjectDisposedException(field);
            if (!handles.Contains(root))
            {
                root.Enter(changes, field);
                handles.Add(root);
            }
            else if (changes)
            {
                root.Upgrade(field);
            }
            return handle.DangerousGetHandle();
        }

        public IntPtr Lend(string text)
        {
            blocks.Add(Marshal.StringToCoTaskMemUTF8(text));
            return blocks[blocks.Count - 1];
        }

        public void* Lend<T>(ReadOnlyMemory<T> items)
        {
            pins.Add(items.Pin());
            return pins[pins.Count - 1].Pointer;
        }

        public void* Allocate(int count, int size)
        {
            blocks.Add(Marshal.AllocCoTaskMem(checked(count * size)));
            return (void*)blocks[blocks.Count - 1];
        }

        public Callbacks LendCallbacks()
        {
            lentCallbacks = true;
            return callbacks ??= new Callbacks();
        }

        /// <summary>Gives a new handle its pointer, and the callbacks of its definition.</summary>
        public void Give(Handle handle, IntPtr pointer, Handle? owner)
        {
            handle.Adopt(pointer, owner, lentCallbacks ? callbacks : null);
            if (lentCallbacks) callbacks = null;
        }

        public void Check(Status status)
        {
            if (Failure != null) ExceptionDispatchInfo.Capture(Failure).Throw();
            Native.Check(status);
        }

        /// <summary>Checks a call that filled a list.</summary>
        public void Check(Status status, nuint length, int room, bool mayBeShort)
        {
            Check(status == Status.ShortBuffer ? Status.Ok : status);
            if (length <= (nuint)room || mayBeShort) return;
            throw BolasException.About("into", $"has room for {room} items, but the list has {length}", Status.ShortBuffer);
        }

        public void Dispose()
        {
            foreach (Handle handle in handles) handle.Leave();
            foreach (MemoryHandle pin in pins) pin.Dispose();
            foreach (IntPtr block in blocks) Marshal.FreeCoTaskMem(block);
            handles.Clear();
            pins.Clear();
            blocks.Clear();
            if (lentCallbacks) callbacks?.Clear();
            lentCallbacks = false;
            Failure = null;
            running = outer;
        }
    }
}
