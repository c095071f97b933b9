#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Bolas
{
    /// <summary>
    /// Something that the library keeps in its own memory. Dispose of it, since the garbage collector
    /// cannot tell how large it is. Many threads may read one at once, but one that changes it must be
    /// alone: a call that breaks this rule throws.
    /// </summary>
    public abstract class Handle : SafeHandle
    {
        const int Changing = -1;

        // The number of calls that are reading it, or Changing.
        int users;

        // The handle that this one is a part of.
        Handle? owner;

        // The library holds only a weak pointer to the game's callbacks, so the handle keeps them alive.
        Callbacks? callbacks;

        private protected Handle() : base(IntPtr.Zero, true) { }

        /// <inheritdoc/>
        public sealed override bool IsInvalid => handle == IntPtr.Zero;

        internal Handle Root => owner ?? this;

        internal void Adopt(IntPtr pointer, Handle? owner, Callbacks? callbacks)
        {
            this.owner = owner;
            this.callbacks = callbacks;
            SetHandle(pointer);
        }

        /// <summary>Keeps it from being freed, and from other threads, until <see cref="Leave"/>.</summary>
        internal void Enter(bool changes, string field)
        {
            bool added = false;
            DangerousAddRef(ref added);
            int seen;
            do
            {
                seen = Volatile.Read(ref users);
                if (changes ? seen != 0 : seen == Changing)
                {
                    DangerousRelease();
                    throw InUse(field);
                }
            }
            while (Interlocked.CompareExchange(ref users, changes ? Changing : seen + 1, seen) != seen);
        }

        /// <summary>Lets a call that is already reading it change it too.</summary>
        internal void Upgrade(string field)
        {
            if (Interlocked.CompareExchange(ref users, Changing, 1) > 1) throw InUse(field);
        }

        internal void Leave()
        {
            if (Interlocked.CompareExchange(ref users, 0, Changing) != Changing) Interlocked.Decrement(ref users);
            DangerousRelease();
        }

        private protected abstract void Destroy();

        /// <inheritdoc/>
        protected sealed override bool ReleaseHandle()
        {
            if (owner == null) Destroy();
            return true;
        }

        static Exception InUse(string field) => new InvalidOperationException(
            $"`{field}` is in use by another thread, or by the call that is running this callback");
    }
}
