#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Bolas
{
    /// <summary>
    /// The context that the library passes back to its callbacks. Code that is compiled ahead of time can
    /// give native code only static methods, so those find the game's delegates here.
    /// </summary>
    internal sealed partial class Callbacks
    {
        // Weak, or a delegate that refers to its own handle would keep both for ever.
        GCHandle self;

        public Callbacks() => self = GCHandle.Alloc(this, GCHandleType.Weak);

        ~Callbacks() => self.Free();

        public IntPtr Context => GCHandle.ToIntPtr(self);

        static Callbacks Of(IntPtr context) => (Callbacks)GCHandle.FromIntPtr(context).Target!;
    }

    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}
