"""Names that the language, the platform or a popular framework looks for."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Looked for on any class or object.
HOOKS = _words("""
    toString toLocaleString toJSON valueOf then catch finally next return throw handleEvent
    connectedCallback disconnectedCallback adoptedCallback attributeChangedCallback
    observedAttributes formAssociated
    componentDidMount componentDidUpdate componentDidCatch componentWillMount componentWillUnmount
    componentWillUpdate componentWillReceiveProps shouldComponentUpdate getSnapshotBeforeUpdate
    getDerivedStateFromProps getDerivedStateFromError getInitialProps getInitialState
    UNSAFE_componentWillMount UNSAFE_componentWillUpdate UNSAFE_componentWillReceiveProps
    getDefaultProps getChildContext defaultProps propTypes contextType contextTypes displayName
    ngOnInit ngOnChanges ngOnDestroy ngDoCheck ngAfterContentInit ngAfterContentChecked
    ngAfterViewInit ngAfterViewChecked writeValue registerOnChange registerOnTouched
    setDisabledState canActivate canDeactivate $onInit $onChanges $onDestroy $postLink $inject
    onModuleInit onModuleDestroy onApplicationBootstrap onApplicationShutdown
    beforeCreate beforeMount beforeUpdate beforeUnmount beforeDestroy errorCaptured
    beforeRouteEnter beforeRouteUpdate beforeRouteLeave asyncData
    _read _write _writev _transform _flush _final _destroy _construct
""")

# Everyday words, which are hooks only below a base class that has one of these names.
INHERITED = {
    base: _words(members)
    for bases, members in {
        "Component PureComponent": "render state props context refs",
        "Error TypeError RangeError SyntaxError": "name message stack cause code",
        "LitElement": "render update updated willUpdate firstUpdated styles properties",
        "Map Set WeakMap WeakSet": "get set add has delete clear size keys values entries forEach",
        "EventEmitter": "on off once emit addListener removeListener removeAllListeners",
        "EventTarget": "addEventListener removeEventListener dispatchEvent",
        "Readable Writable Duplex Transform": "read write end push pipe destroy pause resume",
        "Controller": "initialize connect disconnect targets values classes outlets",
    }.items()
    for base in bases.split()
}

# Looked for among a module's exports, or in the object that it exports.
EXPORTS = _words("""
    getServerSideProps getStaticProps getStaticPaths generateMetadata generateStaticParams
    generateViewport metadata viewport config dynamic dynamicParams revalidate runtime maxDuration
    middleware GET HEAD POST PUT PATCH DELETE OPTIONS loader clientLoader action clientAction
    actions meta links ErrorBoundary load prerender ssr csr handle handler activate deactivate
    up down data setup render created mounted updated activated deactivated destroyed unmounted
    provide create
""")

# Objects whose keys are the author's own, although they are passed to a library.
OWN_SECTIONS = _words("methods computed actions getters mutations reducers")
OWN_MEMBER_CALLS = _words("assign freeze seal extend mixin")

INJECTED = _words("""
    require exports module __dirname __filename $scope $rootScope $http $q $timeout $interval
    $location $window $document $element $attrs $compile $filter $injector $log $parse $sce $state
    $stateParams $route $routeParams
""")

DOM_HANDLERS = frozenset(
    f"on{event}"
    for event in _words("""
        abort blur change click close complete connect data end ended error focus input keydown
        keyup load loadend message messageerror mousedown mousemove mouseup open progress
        readystatechange resize scroll submit success timeout upgradeneeded
    """)
)

# Decorators that publish a member under its own name: in JSON, a table, a schema or a template.
SERIALISING_DECORATORS = _words("""
    Column PrimaryColumn PrimaryGeneratedColumn CreateDateColumn UpdateDateColumn DeleteDateColumn
    OneToOne OneToMany ManyToOne ManyToMany PrimaryKey Property Prop Field ResolveField Query
    Mutation Expose JsonProperty ApiProperty ApiPropertyOptional Input Output property attr
    serializable IsString IsNumber IsInt IsBoolean IsOptional IsEnum IsArray IsDate IsEmail IsUUID
    IsNotEmpty ValidateNested
""")

# `client.get<User>(url)` and `JSON.parse(text) as User` both say that `User` is outside data.
DECODING_CALLS = _words("parse json")
REQUEST_CALLS = _words("get post put patch request fetch $fetch useFetch useSWR")
REQUEST_CLIENTS = _words("axios http httpClient client api ky got")
