"""Names that .NET and its common frameworks prescribe."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Found by the compiler or by convention, with or without an interface.
METHODS = _names("""
    Dispose DisposeAsync DisposeAsyncCore Equals GetHashCode ToString CompareTo
    GetEnumerator GetAsyncEnumerator MoveNext MoveNextAsync GetAwaiter GetPinnableReference
    GetObjectData InitializeComponent PrintMembers
""")
# Found by name in a type whose own name or base ends like this.
HOOKS_BY_TYPE_SUFFIX = {
    "Behaviour": re.compile(
        r"Awake|Start|Reset|(Fixed|Late)?Update|On(Enable|Disable|Destroy|Validate|GUI)"
        r"|On(Trigger|Collision|Mouse|Application|DrawGizmos|Became|Animator)\w*"
    ),
    "": re.compile("Deconstruct"),
    "PageModel": re.compile(r"On(Get|Post|Put|Delete|Patch|Head)\w*"),
    "Startup": re.compile(r"Configure(Services|Container)?"),
    "Middleware": re.compile(r"Invoke(Async)?"),
    "ViewComponent": re.compile(r"Invoke(Async)?"),
}
# A class that implements only these chooses the names of its other members.
MEMBERS_BY_INTERFACE = {
    interface: _names(members)
    for interfaces, members in {
        "IDisposable IAsyncDisposable IEquatable IComparable IEqualityComparer IFormattable": "",
        "IEnumerable IAsyncEnumerable ISerializable IClassFixture ICollectionFixture": "",
        "IEnumerator IAsyncEnumerator": "Current Reset",
        "IComparer": "Compare",
        "ICloneable": "Clone",
        "IReadOnlyCollection IReadOnlyList": "Count",
        "IObserver": "OnNext OnError OnCompleted",
        "IObservable": "Subscribe",
        "IParsable ISpanParsable": "Parse TryParse",
        "INotifyPropertyChanged": "PropertyChanged",
        "INotifyPropertyChanging": "PropertyChanging",
        "INotifyCollectionChanged": "CollectionChanged",
        "IValidatableObject": "Validate",
        "IHostedService": "StartAsync StopAsync",
        "IAsyncLifetime": "InitializeAsync",
    }.items()
    for interface in interfaces.split()
}
# Attribute names are without the suffix `Attribute`.
SERIALISING_ATTRIBUTES = _names("""
    JsonProperty JsonPropertyName JsonInclude JsonRequired JsonStringEnumMemberName DataMember
    EnumMember Xml XmlElement XmlArray XmlEnum YamlMember BsonElement Column SerializeField
""")
SERIALISED_TYPE_ATTRIBUTES = _names("Serializable JsonObject XmlRoot XmlType Table")
BINDING_ATTRIBUTES = _names("""
    FromRoute FromQuery FromForm FromHeader FromUri BindProperty SupplyParameterFromQuery
    JsonConstructor
""")
INTEROP_ATTRIBUTES = _names(
    "DllImport LibraryImport UnmanagedFunctionPointer StructLayout ComImport"
)
TEST_ATTRIBUTES = _names("Fact Theory Test TestCase TestMethod Benchmark")
# The declarations that a foreign function's signature mirrors from a header.
MARSHALLED_TYPES = _names("struct_declaration enum_declaration delegate_declaration")
